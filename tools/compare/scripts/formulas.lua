-- Parses formulas into trees, and evaluates them many times.
local seed = 7
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local function randomFormula(depth)
  if depth == 0 then return ({ "x", "y", "3", "7" })[1 + random(4)] end
  local left = randomFormula(depth - 1)
  local operator = ({ "+", "-", "*" })[1 + random(3)]
  return "(" .. left .. operator .. randomFormula(depth - 1) .. ")"
end

local function parse(text)
  local at = 1
  local function term()
    local char = text:sub(at, at)
    at = at + 1
    if char == "x" or char == "y" then return { kind = "name", name = char } end
    if char ~= "(" then return { kind = "number", value = tonumber(char) } end
    local left = term()
    local operator = text:sub(at, at)
    at = at + 1
    local right = term()
    at = at + 1
    return { kind = operator, left = left, right = right }
  end
  return term()
end

local PRIME = 10007
local function evaluate(node, scope)
  local kind = node.kind
  if kind == "number" then return node.value end
  if kind == "name" then return scope[node.name] end
  if kind == "+" then return (evaluate(node.left, scope) + evaluate(node.right, scope)) % PRIME end
  if kind == "-" then return (evaluate(node.left, scope) + PRIME - evaluate(node.right, scope)) % PRIME end
  return evaluate(node.left, scope) * evaluate(node.right, scope) % PRIME
end

local total = 0
for round = 1, 1500 do
  local tree = parse(randomFormula(7))
  for x = 1, 30 do total = total + evaluate(tree, { x = x, y = round }) end
end
print(total)

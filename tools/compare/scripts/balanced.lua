-- Inserts numbers into balanced search trees.
local seed = 7
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local function heightOf(node) return node and node.height or 0 end

local function measured(node)
  node.height = 1 + math.max(heightOf(node.left), heightOf(node.right))
  return node
end

local function turnRight(node)
  local top = node.left
  node.left = top.right
  top.right = measured(node)
  return measured(top)
end

local function turnLeft(node)
  local top = node.right
  node.right = top.left
  top.left = measured(node)
  return measured(top)
end

local function insert(node, key)
  if not node then return { key = key, height = 1, left = false, right = false } end
  if key == node.key then return node end
  if key < node.key then node.left = insert(node.left, key) else node.right = insert(node.right, key) end
  local lean = heightOf(node.left) - heightOf(node.right)
  if lean > 1 then
    if key > node.left.key then node.left = turnLeft(node.left) end
    return turnRight(node)
  end
  if lean < -1 then
    if key < node.right.key then node.right = turnRight(node.right) end
    return turnLeft(node)
  end
  return measured(node)
end

local total = 0
for _ = 1, 40 do
  local root = false
  for _ = 1, 20000 do root = insert(root, random(1000000)) end
  total = total + root.key + root.height
end
print(total)

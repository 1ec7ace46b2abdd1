-- Compresses and expands text by Lempel, Ziv and Welch.
local seed = 7
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local LETTERS = "abcdefghijklmnopqrstuvwxyz "

local function compress(text)
  local codes = {}
  local count = #LETTERS
  for i = 1, count do codes[LETTERS:sub(i, i)] = i end
  local packed = {}
  local phrase = ""
  for i = 1, #text do
    local letter = text:sub(i, i)
    local longer = phrase .. letter
    if codes[longer] then
      phrase = longer
    else
      packed[#packed + 1] = codes[phrase]
      count = count + 1
      codes[longer] = count
      phrase = letter
    end
  end
  packed[#packed + 1] = codes[phrase]
  return packed
end

local function expand(packed)
  local phrases = {}
  for i = 1, #LETTERS do phrases[i] = LETTERS:sub(i, i) end
  local previous = phrases[packed[1]]
  local parts = { previous }
  for i = 2, #packed do
    local phrase = phrases[packed[i]] or previous .. previous:sub(1, 1)
    parts[i] = phrase
    phrases[#phrases + 1] = previous .. phrase:sub(1, 1)
    previous = phrase
  end
  return table.concat(parts)
end

local words = {}
local line = "the tide runs out past harbour wall and every boat leans on its keel until water comes again"
for word in line:gmatch("%S+") do words[#words + 1] = word end
local total = 0
for _ = 1, 20 do
  local chosen = {}
  for i = 1, 30000 do chosen[i] = words[1 + random(#words)] end
  local text = table.concat(chosen, " ")
  local packed = compress(text)
  if expand(packed) == text then total = total + #packed end
end
print(total)

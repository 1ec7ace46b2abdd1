-- Enciphers messages with Vigenere keys, and recovers the keys from the frequencies of letters.
local seed = 42
local function random(limit)
  seed = seed * 48271 % 2147483647
  return seed % limit
end

local A, Z, KEY_LENGTH = string.byte("a"), string.byte("z"), 5
local ENGLISH = { 82, 15, 28, 43, 127, 22, 20, 61, 70, 2, 8, 40, 24, 67, 75, 19, 1, 60, 63, 91, 28, 10, 24, 2, 20, 1 }
local WORDS = {}
for word in ("The ship sails at dawn, and We shall meet near the old Harbour with six casks of tea."):gmatch("%S+") do
  WORDS[#WORDS + 1] = word
end

local function shift(text, key, direction)
  local result = {}
  for i = 1, #text do
    local code = text:byte(i)
    if code >= A and code <= Z then code = A + (code - A + 26 + direction * key[(i - 1) % KEY_LENGTH + 1]) % 26 end
    result[i] = string.char(code)
  end
  return table.concat(result)
end

local function guessOffset(secret, column)
  local counts = {}
  for letter = 0, 25 do counts[letter] = 0 end
  for i = column, #secret, KEY_LENGTH do
    local code = secret:byte(i)
    if code >= A and code <= Z then counts[code - A] = counts[code - A] + 1 end
  end
  local best, bestScore = 0, -1
  for offset = 0, 25 do
    local score = 0
    for letter = 0, 25 do score = score + ENGLISH[letter + 1] * counts[(letter + offset) % 26] end
    if score > bestScore then
      best = offset
      bestScore = score
    end
  end
  return best
end

local cracked, secret = 0, ""
for _ = 1, 8000 do
  local words, key, guess = {}, {}, {}
  for i = 1, 60 do words[i] = WORDS[1 + random(#WORDS)] end
  local message = table.concat(words, " "):lower()
  for i = 1, KEY_LENGTH do key[i] = random(26) end
  secret = shift(message, key, 1)
  for i = 1, KEY_LENGTH do guess[i] = guessOffset(secret, i) end
  if shift(secret, guess, -1) == message then cracked = cracked + 1 end
end
print(cracked .. " " .. secret:sub(1, 40))

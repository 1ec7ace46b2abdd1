-- Shuffles a deck, deals poker hands, and counts the hands of each kind.
local seed = 42
local function random(limit)
  seed = seed * 48271 % 2147483647
  return seed % limit
end

local KINDS = {
  "straight flush", "four", "full house", "flush", "straight", "three", "two pairs", "pair", "high card",
}

local function shuffle(deck)
  for i = #deck, 2, -1 do
    local j = 1 + random(i)
    deck[i], deck[j] = deck[j], deck[i]
  end
end

local function classify(hand)
  local ranks, flush = {}, true
  for i, card in ipairs(hand) do
    ranks[i] = card.rank
    if card.suit ~= hand[1].suit then flush = false end
  end
  table.sort(ranks)
  local runs = { 1 }
  for i = 2, 5 do
    if ranks[i] == ranks[i - 1] then runs[#runs] = runs[#runs] + 1
    else runs[#runs + 1] = 1 end
  end
  local distinct, longest = #runs, math.max(unpack(runs))
  local straight = distinct == 5 and (ranks[5] - ranks[1] == 4 or (ranks[5] == 14 and ranks[4] == 5))
  if straight then return flush and "straight flush" or "straight" end
  if flush then return "flush" end
  if distinct == 2 then return longest == 4 and "four" or "full house" end
  if distinct == 3 then return longest == 3 and "three" or "two pairs" end
  return distinct == 4 and "pair" or "high card"
end

local deck = {}
for _, suit in ipairs({ "clubs", "diamonds", "hearts", "spades" }) do
  for rank = 2, 14 do deck[#deck + 1] = { rank = rank, suit = suit } end
end
local tally = {}
for _ = 1, 30000 do
  shuffle(deck)
  for player = 0, 9 do
    local kind = classify({ unpack(deck, player * 5 + 1, player * 5 + 5) })
    tally[kind] = (tally[kind] or 0) + 1
  end
end
for _, kind in ipairs(KINDS) do print(kind .. ": " .. (tally[kind] or 0)) end

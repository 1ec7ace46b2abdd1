-- Conway's Game of Life on a torus.
local seed = 7
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local SIZE = 120

local function nextGeneration(board)
  local next = {}
  for y = 1, SIZE do
    local row = {}
    for x = 1, SIZE do
      local around = -board[y][x]
      for dy = -1, 1 do
        for dx = -1, 1 do around = around + board[(y + dy - 1) % SIZE + 1][(x + dx - 1) % SIZE + 1] end
      end
      row[x] = (around == 3 or around == 2 and board[y][x] == 1) and 1 or 0
    end
    next[y] = row
  end
  return next
end

local board = {}
for y = 1, SIZE do
  board[y] = {}
  for x = 1, SIZE do board[y][x] = random(2) end
end
for _ = 1, 400 do board = nextGeneration(board) end
local alive = 0
for _, row in ipairs(board) do
  for _, cell in ipairs(row) do alive = alive + cell end
end
print(alive)

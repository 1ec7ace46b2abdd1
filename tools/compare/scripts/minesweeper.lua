-- Lays out Minesweeper boards and plays them with random clicks, opening empty areas by flood fill.
local seed = 42
local function random(limit)
  seed = seed * 48271 % 2147483647
  return seed % limit
end

local WIDTH, HEIGHT, MINES = 30, 16, 45

local function neighbours(board, cell)
  local found = {}
  for y = math.max(cell.y - 1, 1), math.min(cell.y + 1, HEIGHT) do
    for x = math.max(cell.x - 1, 1), math.min(cell.x + 1, WIDTH) do
      if x ~= cell.x or y ~= cell.y then found[#found + 1] = board[y][x] end
    end
  end
  return found
end

local function randomCell(board)
  local row = board[1 + random(HEIGHT)]
  return row[1 + random(WIDTH)]
end

local function makeBoard()
  local board = {}
  for y = 1, HEIGHT do
    board[y] = {}
    for x = 1, WIDTH do board[y][x] = { x = x, y = y, mine = false, open = false, near = 0 } end
  end
  local laid = 0
  while laid < MINES do
    local cell = randomCell(board)
    if not cell.mine then
      cell.mine = true
      laid = laid + 1
      for _, other in ipairs(neighbours(board, cell)) do other.near = other.near + 1 end
    end
  end
  return board
end

local function reveal(board, cell)
  if cell.open then return 0 end
  cell.open = true
  local opened = 1
  if cell.near == 0 then
    for _, other in ipairs(neighbours(board, cell)) do opened = opened + reveal(board, other) end
  end
  return opened
end

local clicks, opened = 0, 0
for _ = 1, 3000 do
  local board = makeBoard()
  local cell = randomCell(board)
  while not cell.mine do
    opened = opened + reveal(board, cell)
    clicks = clicks + 1
    cell = randomCell(board)
  end
end
print(clicks .. " " .. opened)

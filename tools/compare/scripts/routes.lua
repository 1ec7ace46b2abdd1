-- Dijkstra's shortest routes, with a binary heap of objects.
local seed = 7
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local Heap = {}
Heap.__index = Heap
function Heap.new() return setmetatable({ items = {}, count = 0 }, Heap) end
function Heap:add(item)
  local items = self.items
  self.count = self.count + 1
  local at = self.count
  while at > 1 do
    local parent = bit.rshift(at, 1)
    if items[parent].cost <= item.cost then break end
    items[at] = items[parent]
    at = parent
  end
  items[at] = item
end
function Heap:take()
  local items = self.items
  local first, last = items[1], items[self.count]
  items[self.count] = nil
  self.count = self.count - 1
  local count = self.count
  if count == 0 then return first end
  local at = 1
  while 2 * at <= count do
    local child = 2 * at
    if child < count and items[child + 1].cost < items[child].cost then child = child + 1 end
    if items[child].cost >= last.cost then break end
    items[at] = items[child]
    at = child
  end
  items[at] = last
  return first
end

local function sumOfRoutes(roads, start)
  local best = {}
  for town = 1, #roads do best[town] = -1 end
  local heap = Heap.new()
  local sum = 0
  heap:add({ town = start, cost = 0 })
  while heap.count > 0 do
    local step = heap:take()
    if best[step.town] < 0 then
      best[step.town] = step.cost
      sum = sum + step.cost
      for _, road in ipairs(roads[step.town]) do
        if best[road.to] < 0 then heap:add({ town = road.to, cost = step.cost + road.miles }) end
      end
    end
  end
  return sum
end

local TOWNS = 5000
local roads = {}
for town = 1, TOWNS do
  roads[town] = {}
  for i = 1, 5 do roads[town][i] = { to = 1 + random(TOWNS), miles = 1 + random(99) } end
end
local total = 0
for start = 1, 80 do total = total + sumOfRoutes(roads, start) end
print(total)

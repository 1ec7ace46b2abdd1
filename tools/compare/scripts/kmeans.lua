-- Clusters measurements by k-means, and reports how tight the clusters are.
local seed = 42
local function random(limit)
  seed = seed * 48271 % 2147483647
  return seed % limit
end

local FEATURES, CLUSTERS = 4, 8

local function squaredDistance(a, b)
  local sum = 0
  for i = 1, FEATURES do sum = sum + (a[i] - b[i]) ^ 2 end
  return sum
end

local function nearest(point, centres)
  local best, least = 1, math.huge
  for i = 1, #centres do
    local distance = squaredDistance(point, centres[i])
    if distance < least then
      best = i
      least = distance
    end
  end
  return best
end

local function meanOf(points)
  local mean = {}
  for i = 1, FEATURES do mean[i] = 0 end
  for _, point in ipairs(points) do
    for i = 1, FEATURES do mean[i] = mean[i] + point[i] end
  end
  for i = 1, FEATURES do mean[i] = mean[i] / #points end
  return mean
end

local function cluster(points)
  local centres = { unpack(points, 1, CLUSTERS) }
  for _ = 1, 25 do
    local members = {}
    for i = 1, CLUSTERS do members[i] = {} end
    for _, point in ipairs(points) do table.insert(members[nearest(point, centres)], point) end
    for i = 1, CLUSTERS do
      if #members[i] > 0 then centres[i] = meanOf(members[i]) end
    end
  end
  return centres
end

local spread = 0
for _ = 1, 13 do
  local points = {}
  for p = 1, 4000 do
    points[p] = {}
    for i = 1, FEATURES do points[p][i] = random(10000) / 100 end
  end
  local centres = cluster(points)
  for _, point in ipairs(points) do
    spread = spread + math.sqrt(squaredDistance(point, centres[nearest(point, centres)]))
  end
end
print(string.format("%.3f", spread))

-- Traces rays among mirrored spheres, with a class of vectors.
local seed = 7
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local Vector = {}
Vector.__index = Vector
local function vector(x, y, z) return setmetatable({ x = x, y = y, z = z }, Vector) end
function Vector.__add(a, b) return vector(a.x + b.x, a.y + b.y, a.z + b.z) end
function Vector.__sub(a, b) return vector(a.x - b.x, a.y - b.y, a.z - b.z) end
function Vector:scaled(factor) return vector(self.x * factor, self.y * factor, self.z * factor) end
function Vector:dot(other) return self.x * other.x + self.y * other.y + self.z * other.z end
function Vector:unit() return self:scaled(1 / math.sqrt(self:dot(self))) end

local LIGHT = vector(1, 2, -1.5):unit()
local spheres = {}
for i = 1, 12 do
  spheres[i] = { centre = vector(random(80) / 10 - 4, random(80) / 10 - 4, 8.5 + random(4)), radius = 1.1 }
end

local function brightness(origin, direction, bounces)
  local nearest = nil
  local distance = 1e9
  for _, sphere in ipairs(spheres) do
    local offset = sphere.centre - origin
    local along = offset:dot(direction)
    local square = along * along - offset:dot(offset) + sphere.radius * sphere.radius
    if square >= 0 then
      local hit = along - math.sqrt(square)
      if hit > 0.001 and hit < distance then
        nearest = sphere
        distance = hit
      end
    end
  end
  if not nearest then return 0.1 end
  local point = origin + direction:scaled(distance)
  local normal = (point - nearest.centre):unit()
  local lit = math.max(0, normal:dot(LIGHT))
  if bounces == 0 then return lit end
  local mirrored = direction - normal:scaled(2 * direction:dot(normal))
  return 0.6 * lit + 0.4 * brightness(point, mirrored, bounces - 1)
end

local SIDE = 600
local eye = vector(0, 0, 0)
local sum = 0
for y = 0, SIDE - 1 do
  for x = 0, SIDE - 1 do sum = sum + brightness(eye, vector(x / SIDE - 0.5, y / SIDE - 0.5, 1):unit(), 3) end
end
print(math.floor(sum))

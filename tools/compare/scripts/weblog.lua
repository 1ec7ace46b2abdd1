-- Reads a web server's log with a pattern, and counts visits, errors and bytes.
local seed = 42
local function random(limit)
  seed = seed * 48271 % 2147483647
  return seed % limit
end

local PATHS = { "/", "/about", "/shop/cart", "/shop/item?id=17", "/images/logo.png", "/search?q=rope" }
local STATUSES = { 200, 200, 200, 200, 304, 404, 500 }
local ENTRY = '^(%S+) %[(%d+):(%d+)%] "(%u+) (%S+)" (%d+) (%d+)$'

local function makeLog(count)
  local lines = {}
  for i = 0, count - 1 do
    local minute = math.floor(i * 1440 / count)
    local time = string.format("%02d:%02d", math.floor(minute / 60), minute % 60)
    local address = "10.0." .. random(8) .. "." .. random(200)
    local request = (random(5) == 0 and "POST" or "GET") .. " " .. PATHS[1 + random(6)]
    lines[#lines + 1] = string.format('%s [%s] "%s" %d %d',
      address, time, request, STATUSES[1 + random(7)], random(9000))
    if i % 100 == 0 then lines[#lines + 1] = "worker restarted" end
  end
  return lines
end

local log = makeLog(30000)
local visits, errors, shopBytes, skipped = 0, 0, 0, 0
for day = 1, 15 do
  local lastSeen = {}
  for _, line in ipairs(log) do
    local address, hour, minute, method, path, status, bytes = line:match(ENTRY)
    if address then
      local time = tonumber(hour) * 60 + tonumber(minute)
      if not lastSeen[address] or time - lastSeen[address] > 20 + day then visits = visits + 1 end
      lastSeen[address] = time
      if tonumber(status) >= 400 then errors = errors + 1 end
      if method == "GET" and path:sub(1, 5) == "/shop" then shopBytes = shopBytes + tonumber(bytes) end
    else
      skipped = skipped + 1
    end
  end
end
print(visits .. " " .. errors .. " " .. shopBytes .. " " .. skipped)

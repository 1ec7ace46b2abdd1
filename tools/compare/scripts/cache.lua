-- A cache that drops what was used longest ago, as a map and a linked list.
local seed = 7
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local function newCache(capacity)
  local entries = {}
  local count = 0
  local ring = { key = "", value = 0 }
  ring.next, ring.previous = ring, ring

  local function unlink(entry)
    entry.previous.next = entry.next
    entry.next.previous = entry.previous
  end
  local function putFirst(entry)
    entry.next = ring.next
    entry.previous = ring
    ring.next.previous = entry
    ring.next = entry
  end
  local cache = {}
  function cache.get(key)
    local entry = entries[key]
    if not entry then return nil end
    unlink(entry)
    putFirst(entry)
    return entry.value
  end
  function cache.put(key, value)
    if count == capacity then
      entries[ring.previous.key] = nil
      unlink(ring.previous)
    else
      count = count + 1
    end
    entries[key] = { key = key, value = value }
    putFirst(entries[key])
  end
  return cache
end

local keys = {}
for i = 1, 20000 do keys[i] = "page/" .. (i - 1) end
local cache = newCache(4000)
local hits = 0
for request = 1, 2000000 do
  local key = keys[1 + random(1 + random(20000))]
  if cache.get(key) then hits = hits + 1 else cache.put(key, request) end
end
print(hits)

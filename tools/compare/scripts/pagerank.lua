-- Ranks the pages of linked sites by PageRank, with pages looked up by name.
local seed = 42
local function random(limit)
  seed = seed * 48271 % 2147483647
  return seed % limit
end

local DAMPING = 0.85

local function makeSite(count)
  local names, links = {}, {}
  for i = 1, count do names[i] = "page" .. (i - 1) end
  for _, name in ipairs(names) do
    links[name] = {}
    for i = 1, random(9) do links[name][i] = names[1 + random(1 + random(count))] end
  end
  return { names = names, links = links }
end

local function rank(site)
  local count = #site.names
  local ranks = {}
  for _, name in ipairs(site.names) do ranks[name] = 1 / count end
  for _ = 1, 30 do
    local received, stranded = {}, 0
    for _, name in ipairs(site.names) do received[name] = 0 end
    for _, name in ipairs(site.names) do
      local targets = site.links[name]
      if #targets == 0 then stranded = stranded + ranks[name] end
      for _, target in ipairs(targets) do received[target] = received[target] + ranks[name] / #targets end
    end
    for _, name in ipairs(site.names) do
      ranks[name] = (1 - DAMPING) / count + DAMPING * (received[name] + stranded / count)
    end
  end
  return ranks
end

local total, best = 0, nil
for _ = 1, 35 do
  local site = makeSite(3000)
  local ranks = rank(site)
  best = site.names[1]
  for _, name in ipairs(site.names) do
    if ranks[name] > ranks[best] then best = name end
  end
  total = total + ranks[best]
end
print(string.format("%s %.8f", best, total))

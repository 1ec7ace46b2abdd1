-- Tidies untidy contact records, and merges those that share a mail address.
local seed = 42
local function random(limit)
  seed = seed * 48271 % 2147483647
  return seed % limit
end

local FIRST = { "anna", "BORIS", "Carla", "dmitri", "Elena", "FARID", "greta", "Hugo" }
local LAST = { "Meyer", "okafor", "SILVA", "tanaka", "Novak", "LARSEN" }
local DOMAINS = { "Example.com", "example.ORG", "mail.example" }
local TAGS = { "customer", "supplier", "press", "friend" }

local function makeRecord()
  local first, last = FIRST[1 + random(8)], LAST[1 + random(6)]
  local mail = " " .. first .. "." .. last .. random(30) .. "@" .. DOMAINS[1 + random(3)]
  local record = { name = "  " .. last .. ", " .. first .. " ", mail = mail }
  if random(3) > 0 then record.phone = "(0" .. (100 + random(900)) .. ") 555-" .. (1000 + random(9000)) end
  record.tag = TAGS[1 + random(4)]
  return record
end

local function trim(text) return text:match("^%s*(.*%S)") or "" end
local function capitalise(word) return word:sub(1, 1):upper() .. word:sub(2):lower() end

local function includes(items, wanted)
  for _, item in ipairs(items) do
    if item == wanted then return true end
  end
  return false
end

local function tidyName(name)
  local last, first = trim(name):match("([^,]*), (.*)")
  return capitalise(first) .. " " .. capitalise(last)
end

local function merge(records)
  local byMail, contacts = {}, {}
  for _, record in ipairs(records) do
    local mail = trim(record.mail):lower()
    local contact = byMail[mail]
    if not contact then
      contact = { name = tidyName(record.name), mail = mail, tags = {} }
      byMail[mail] = contact
      contacts[#contacts + 1] = contact
    end
    if record.phone then contact.phone = record.phone:gsub("%D", "") end
    if not includes(contact.tags, record.tag) then table.insert(contact.tags, record.tag) end
  end
  return contacts
end

local kept, reachable, tags, sample = 0, 0, 0, nil
for _ = 1, 25 do
  local records = {}
  for i = 1, 8000 do records[i] = makeRecord() end
  local contacts = merge(records)
  kept = kept + #contacts
  for _, contact in ipairs(contacts) do
    if contact.phone then reachable = reachable + 1 end
    tags = tags + #contact.tags
  end
  sample = contacts[1]
end
print(kept .. " " .. reachable .. " " .. tags)
print(sample.name .. " " .. sample.mail .. " " .. (sample.phone or "-") .. " " .. table.concat(sample.tags, "+"))

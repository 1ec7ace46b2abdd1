-- Finds due dates some working days after ISO dates, skipping weekends and holidays.
local seed = 42
local function random(limit)
  seed = seed * 48271 % 2147483647
  return seed % limit
end

local floor = math.floor
local MONTH_DAYS = { 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 }
local HOLIDAYS = { { month = 1, day = 1 }, { month = 5, day = 1 }, { month = 12, day = 25 }, { month = 12, day = 26 } }

local function isLeap(year) return year % 4 == 0 and (year % 100 ~= 0 or year % 400 == 0) end
local function daysIn(year, month) return month == 2 and isLeap(year) and 29 or MONTH_DAYS[month] end
local function formatDate(date) return string.format("%04d-%02d-%02d", date.year, date.month, date.day) end

local function parseDate(text)
  local year, month, day = text:match("(%d+)-(%d+)-(%d+)")
  return { year = tonumber(year), month = tonumber(month), day = tonumber(day) }
end

local function weekday(date)
  local past = date.year - 1
  local days = past * 365 + floor(past / 4) - floor(past / 100) + floor(past / 400) + date.day
  for month = 1, date.month - 1 do days = days + daysIn(date.year, month) end
  return days % 7
end

local function nextDay(date)
  if date.day < daysIn(date.year, date.month) then
    return { year = date.year, month = date.month, day = date.day + 1 }
  end
  if date.month < 12 then return { year = date.year, month = date.month + 1, day = 1 } end
  return { year = date.year + 1, month = 1, day = 1 }
end

local function isWorkday(date)
  local day = weekday(date)
  if day == 0 or day == 6 then return false end
  for _, holiday in ipairs(HOLIDAYS) do
    if holiday.month == date.month and holiday.day == date.day then return false end
  end
  return true
end

local function addWorkdays(date, count)
  while count > 0 do
    date = nextDay(date)
    if isWorkday(date) then count = count - 1 end
  end
  return date
end

local latest, fridays, daySum = "", 0, 0
for _ = 1, 40000 do
  local opened = formatDate({ year = 1995 + random(40), month = 1 + random(12), day = 1 + random(28) })
  local due = addWorkdays(parseDate(opened), 1 + random(45))
  local text = formatDate(due)
  if text > latest then latest = text end
  if weekday(due) == 5 then fridays = fridays + 1 end
  daySum = daySum + due.day
end
print(latest .. " " .. fridays .. " " .. daySum)

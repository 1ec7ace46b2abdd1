-- Groups sales by customer, sorts them, and formats a report.
local seed = 7
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local function reportOf(sales)
  local groups, customers = {}, {}
  for _, sale in ipairs(sales) do
    local own = groups[sale.customer]
    if not own then
      own = {}
      groups[sale.customer] = own
      customers[#customers + 1] = sale.customer
    end
    own[#own + 1] = sale
  end
  table.sort(customers)
  local lines = {}
  for _, customer in ipairs(customers) do
    local own = groups[customer]
    lines[#lines + 1] = customer
    table.sort(own, function(a, b) return a.cents > b.cents end)
    local total = 0
    for _, sale in ipairs(own) do
      lines[#lines + 1] = string.format("%6d %-10s %10.2f", sale.number, sale.product, sale.cents / 100)
      total = total + sale.cents
    end
    lines[#lines + 1] = "total " .. total
  end
  return table.concat(lines, "\n")
end

local PRODUCTS = { "rope", "canvas", "tar", "lanterns", "biscuit" }
local length = 0
for _ = 1, 15 do
  local sales = {}
  for i = 1, 20000 do
    sales[i] = {
      number = i - 1, customer = "C" .. random(400), product = PRODUCTS[1 + random(5)], cents = random(500000),
    }
  end
  length = length + #reportOf(sales)
end
print(length)

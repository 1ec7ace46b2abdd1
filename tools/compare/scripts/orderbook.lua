-- An exchange matches buying and selling orders by price and time, and settles the traders' accounts.
local seed = 42
local function random(limit)
  seed = seed * 48271 % 2147483647
  return seed % limit
end

local Account = {}
Account.__index = Account
function Account.new() return setmetatable({ cash = 0, shares = 0 }, Account) end

function Account:settle(shares, price)
  self.shares = self.shares + shares
  self.cash = self.cash - shares * price
end

-- The waiting orders of one side, with the best last. The direction is 1 for buyers and -1 for sellers.
local Side = {}
Side.__index = Side
function Side.new(direction) return setmetatable({ orders = {}, direction = direction }, Side) end

function Side:add(order)
  local orders = self.orders
  local place = #orders
  while place > 0 and (orders[place].price - order.price) * self.direction >= 0 do place = place - 1 end
  table.insert(orders, place + 1, order)
end

function Side:fill(order)
  local orders, direction, volume = self.orders, self.direction, 0
  while order.quantity > 0 and #orders > 0 do
    local best = orders[#orders]
    if (best.price - order.price) * direction < 0 then break end
    local quantity = math.min(best.quantity, order.quantity)
    best.account:settle(quantity * direction, best.price)
    order.account:settle(-quantity * direction, best.price)
    best.quantity = best.quantity - quantity
    order.quantity = order.quantity - quantity
    volume = volume + quantity
    if best.quantity == 0 then table.remove(orders) end
  end
  return volume
end

local accounts = {}
for i = 1, 50 do accounts[i] = Account.new() end
local volume = 0
for _ = 1, 1000 do
  local bids, asks = Side.new(1), Side.new(-1)
  for _ = 1, 1000 do
    local order = { account = accounts[1 + random(50)], price = 990 + random(21), quantity = 1 + random(100) }
    local own, other = asks, bids
    if random(2) == 0 then own, other = bids, asks end
    volume = volume + other:fill(order)
    if order.quantity > 0 then own:add(order) end
  end
end
local richest = -math.huge
for _, account in ipairs(accounts) do richest = math.max(richest, account.cash + account.shares * 1000) end
print(volume .. " " .. richest)

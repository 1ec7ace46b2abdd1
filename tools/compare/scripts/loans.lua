-- Draws up monthly repayment schedules for loans, in whole cents, with yearly extra payments.
local seed = 42
local function random(limit)
  seed = seed * 48271 % 2147483647
  return seed % limit
end

local function monthlyPayment(loan)
  local rate = loan.basisPoints / 120000
  local growth = (1 + rate) ^ loan.months
  return math.ceil(loan.principal * rate * growth / (growth - 1))
end

local function scheduleOf(loan)
  local payment = monthlyPayment(loan)
  local balance, rows = loan.principal, {}
  while balance > 0 do
    local month = #rows + 1
    local interest = math.floor(balance * loan.basisPoints / 120000 + 0.5)
    local due = month % 12 == 0 and payment + loan.extra or payment
    local repaid = math.min(due - interest, balance)
    balance = balance - repaid
    rows[month] = { month = month, interest = interest, repaid = repaid, balance = balance }
  end
  return rows
end

local payments, interest, early = 0, 0, 0
for _ = 1, 15000 do
  local loan = {
    principal = 5000000 + random(45000000),
    basisPoints = 150 + random(600),
    months = 12 * (10 + random(21)),
    extra = random(3) * 100000,
  }
  local schedule = scheduleOf(loan)
  payments = payments + #schedule
  for _, row in ipairs(schedule) do interest = interest + row.interest end
  if #schedule < loan.months then early = early + 1 end
end
print(string.format("%d payments, %d loans repaid early", payments, early))
print(string.format("interest %.2f", interest / 100))

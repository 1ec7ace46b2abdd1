-- The fast Fourier transform of noisy signals.
local seed = 7
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local function transform(real, imaginary)
  local size = #real
  local half = size / 2
  while half >= 1 do
    for k = 0, half - 1 do
      local cosine = math.cos(math.pi * k / half)
      local sine = -math.sin(math.pi * k / half)
      for low = k + 1, size, 2 * half do
        local high = low + half
        local realGap = real[low] - real[high]
        local imaginaryGap = imaginary[low] - imaginary[high]
        real[low] = real[low] + real[high]
        imaginary[low] = imaginary[low] + imaginary[high]
        real[high] = realGap * cosine - imaginaryGap * sine
        imaginary[high] = realGap * sine + imaginaryGap * cosine
      end
    end
    half = half / 2
  end
end

local SIZE = 1024
local peaks = 0
for _ = 1, 4000 do
  local real, imaginary = {}, {}
  for i = 1, SIZE do real[i], imaginary[i] = random(2001) / 1000 - 1, 0 end
  transform(real, imaginary)
  for i = 1, SIZE do
    if real[i] * real[i] + imaginary[i] * imaginary[i] > 1000 then peaks = peaks + 1 end
  end
end
print(peaks)

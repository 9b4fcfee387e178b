#!lua
-- Makes a batch of writes, if the game is still as its writer saw it. Returns {1 or 0, TIME}, and
-- then the error if a wake-up could not be sent.
--
-- KEYS[1]  the game's snapshot
-- KEYS[2]  a sorted set, where the member ARGV[5] (unless it is "") must not have a score of ARGV[6] or more
-- KEYS[3…] ARGV[3] keys whose values must be as expected; then every other key written
-- ARGV[1]  the commit id that the writer saw, or "" for no game
-- ARGV[2]  the commit id that it writes
-- ARGV[4]  what the writer took Redis's time to be, in ms
-- ARGV[7…] those expected values, with "" for a key that must not exist; then
--          the writes, each as its length and then its words; then 0; then each wake-up's channel and message
--
-- Lua has no rollback, so every check comes before the first write.

local now, time = clock()
local current = redis.call('GETRANGE', KEYS[1], 1, 12)
if current == ARGV[2] then
  return {1, time} -- this very commit, sent twice
end
-- A writer whose machine has slept would set deadlines in the past.
if current ~= ARGV[1] or math.abs(now - ARGV[4]) > 5000 then
  return {0, time}
end
if ARGV[5] ~= '' and tonumber(redis.call('ZSCORE', KEYS[2], ARGV[5]) or -1) >= tonumber(ARGV[6]) then
  return {0, time}
end
local expected = tonumber(ARGV[3])
for n = 1, expected do
  if (redis.call('GET', KEYS[2 + n]) or '') ~= ARGV[6 + n] then
    return {0, time}
  end
end

local at = 7 + expected
while ARGV[at] ~= '0' do
  local last = at + tonumber(ARGV[at])
  redis.call(unpack(ARGV, at + 1, last))
  at = last + 1
end

-- A wake-up is only a hint, so it never fails the commit.
for channel = at + 1, #ARGV, 2 do
  local is_sent, problem = publish(ARGV[channel], ARGV[channel + 1])
  if not is_sent then
    return {1, time, problem}
  end
end
return {1, time}

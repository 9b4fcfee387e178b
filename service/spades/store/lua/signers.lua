#!lua flags=allow-oom
-- KEYS[1] has an entry for each list of secret keys that is in use: their fingerprints, the signing key's first.
-- Its score is when a replica last renewed it. Returns 0 if an entry that conflicts with the list ARGV[1] was
-- renewed in the last ARGV[2] ms. Otherwise returns 1; and if ARGV[3] is given, renews ARGV[1], and drops the
-- entries that are over ARGV[3] ms old.

-- Whether a replica with these keys accepts the tokens that the other signs.
local function accepts(keys, other)
  return string.find(keys, string.match(other, '%S+'), 1, true)
end

local now, own = clock(), ARGV[1]
local entries, expired = redis.call('ZRANGE', KEYS[1], 0, -1, 'WITHSCORES'), {}
for at = 1, #entries, 2 do
  -- Either way, since Redis's clock may have stepped back.
  local keys, age = entries[at], math.abs(now - entries[at + 1])
  if age < tonumber(ARGV[2]) and not (accepts(keys, own) and accepts(own, keys)) then
    return 0
  end
  if ARGV[3] and age >= tonumber(ARGV[3]) then
    table.insert(expired, keys)
  end
end

if ARGV[3] then
  redis.call('ZREM', KEYS[1], own, unpack(expired))
  redis.call('ZADD', KEYS[1], digits(now), own)
end
return 1

-- Returns a Leaderboard. Ratings that are equal once rounded share a rank.
-- KEYS: the board, its records
-- ARGV: the caller's id, how many to skip, how many at most
local function rankOf(playerId)
  local rank = cjson.decode(redis.call('HGET', KEYS[2], playerId))
  rank.playerId, rank.rating = playerId, math.floor(redis.call('ZSCORE', KEYS[1], playerId) + 0.5)
  rank.rank = redis.call('ZCOUNT', KEYS[1], rank.rating + 0.5, '+inf') + 1
  return cjson.encode(rank)
end

local ranks, skip, after = {}, tonumber(ARGV[2]), ARGV[2] + ARGV[3]
for i, playerId in ipairs(redis.call('ZRANGE', KEYS[1], skip, after - 1, 'REV')) do
  ranks[i] = rankOf(playerId)
end
local own = redis.call('ZSCORE', KEYS[1], ARGV[1])
local cursor = redis.call('ZCARD', KEYS[1]) > after and '"' .. after .. '"' or 'null'
return '{"ranks":[' .. table.concat(ranks, ',') .. '],"own":' .. (own and rankOf(ARGV[1]) or 'null')
  .. ',"cursor":' .. cursor .. '}'

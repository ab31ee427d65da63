-- Returns a field of a node's INFO.
-- KEYS: any key on the node in question
-- ARGV: the section, the field
return redis.call('INFO', ARGV[1]):match(ARGV[2] .. ':([%w-]+)')

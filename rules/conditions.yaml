# Conditions that several rules use. A file of yours that names one again changes it for all of them.
conditions:
  # A fifth of the pool's time is more than the drift of a healthy system.
  unusual: [{fact: added.total, at_least: 0.2}]
  as_usual: [{fact: added.total, below: 0.2}]
  # By a third, and by more than chance gives once in 700 times.
  arrivals_rose: [{fact: arrivals.ratio, at_least: 1.3}, {fact: arrivals.surprise, at_least: 3}]
  pool_shrank: [{fact: pool.capacity_ratio, below: 1}]
  # Handing a connection over takes a moment, so a full pool is never leased all of the time.
  pool_full: [{fact: slots.leased, at_least: 0.9}, {fact: pool.capacity, known: true}]
  pool_had_room: [{fact: added.room, at_least: 0.5}, {fact: slots.room, at_least: 0.2}]
  culprit_slower: [{fact: culprit.hold_ratio, at_least: 1.3}]
  # Under half, so that two faults at once are both supported.
  sql_slower: [{fact: added.sql, at_least: 0.4}, unusual]
  little_sql: [{fact: slots.sql, at_most: 0.1}]
  some_sql: [{fact: slots.sql, above: 0.1}]
  holds_as_usual: [{fact: holds.ratio, at_most: 1.15}, as_usual]
  # Most of the slow time went to statements that began apart and ended together.
  blocked: [{fact: sql.blocked, at_least: 0.5}]
  # Transactions that overlap by chance leave exactly one open for at most 37% of the time.
  took_turns: [{fact: sql.one_at_a_time, at_least: 0.75}, sql_slower, {fact: sql.blocked, below: 0.5}]
  # By chance, at most a quarter of the slow writes go on just as another transaction ends.
  handed_over: [{fact: sql.handed_over, at_least: 0.75}, sql_slower, {fact: sql.blocked, below: 0.5}]
  commits_slow: [{fact: sql.commits, at_least: 0.5}, sql_slower, {fact: sql.slowed_together, below: 0.6}]
  slowed_together: [{fact: sql.slowed_together, at_least: 0.6}, {fact: sql.slowed_tables, at_least: 2}]
  # A slow database makes only the queries slow. A starved process makes the time between them slow too.
  everything_slowed: [slowed_together, unusual, {fact: added.sql, at_least: 0.2, below: 0.7}, {fact: added.holders, at_least: 0.9}]
  # Where half of the stack samples agree, that frame is where the time went.
  holder_seen: [{fact: culprit.frame_share, at_least: 0.5}, {fact: culprit.frame_doubt, below: 0.5}]
  holder_waited: [holder_seen, {fact: culprit.blocked_on, known: true}]
  left_behind: [{fact: culprit.moved_on, at_least: 0.5}, {fact: culprit.still_out, at_least: 1}]
  # Holders that wait for something of their own go on at any time.
  went_on_at_timeouts: [{fact: holds.until_failure, at_least: 0.5}]
  # A server shows all its clients. They are not the pool's trouble if it had room, or could not connect.
  said_room: [{fact: reported.full, below: 0.5}]
  said_refused: [{fact: reported.connect_failed, at_least: 0.5}]
  said_connecting: [{fact: reported.connecting, at_least: 0.5}]
  sessions_locked: [{fact: sessions.locked_share, at_least: 0.5}, {fact: sessions.locked, at_least: 2}]
  sessions_running: [{fact: sessions.running_share, at_least: 0.6}, {fact: sessions.running, at_least: 2}]
  sessions_active: [{fact: sessions.active_share, at_least: 0.6}, {fact: sessions.active, at_least: 2}]
  sessions_in_transaction: [{fact: sessions.in_transaction_share, at_least: 0.6}, {fact: sessions.in_transaction, at_least: 2}]
  few_running: [{fact: reported.running, at_most: 0.1}]
  counted_room: [{fact: slots.leased, below: 0.85}]
  threads_in_driver: [{fact: threads.in_driver_of_busy, at_least: 0.5}]
  # By the pool's own count, too few were lent for their holders to matter, whatever those did.
  few_lent: [{fact: reported.full, at_most: 0}, {fact: slots.leased, above: 0, below: 0.25}]

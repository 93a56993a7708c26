id: lock_wait
title: Queries waited for a lock
story: Queries wait for another session's lock, and keep their connections meanwhile.
summary:
  - when: sessions_locked
    and: [one_root, {fact: sessions.root_share, below: 1}]
    lacks: traffic
    say: "{sessions.locked} of the server's sessions waited for a lock, most of them probably blocked by {sessions.root}."
  - when: root_named
    lacks: traffic
    say: "{sessions.locked} of the server's sessions waited for a lock, blocked by {sessions.root}."
  - when: root_inferred
    lacks: traffic
    say: "{sessions.locked} of the server's sessions waited for a lock, probably blocked by {sessions.root}."
  - when: sessions_locked
    lacks: traffic
    say: "{sessions.locked} of the server's sessions waited for a lock."
  - when: one_blocker
    and: [{fact: culprit.blocker_doubt, below: 0.5}]
    say: "{culprit.site} waited up to {culprit.longest} for a lock held by {culprit.blocker}, in {culprit.sql}."
  - when: one_blocker
    say: "{culprit.site} waited up to {culprit.longest} for a lock, probably held by {culprit.blocker}, in {culprit.sql}."
  - when: root_named
    say: "{culprit.site} waited up to {culprit.longest} for a lock held by {sessions.root}, in {culprit.sql}."
  - when: root_inferred
    say: "{culprit.site} waited up to {culprit.longest} for a lock, probably held by {sessions.root}, in {culprit.sql}."
  - "{culprit.site} waited up to {culprit.longest} for another session's lock, in {culprit.sql}."
  - Queries waited for a lock, and kept the pool's connections meanwhile.
score: added.lock_wait
culprits: lock_wait
explains: [long_sql, database_slowdown]
conditions:
  # The server answered others, so it had not stopped, and the network was not cut.
  blocked_alone: [blocked, sql_slower, {fact: sql.others_ran, at_least: 3}, {fact: sql.broken, below: 0.5}]
  blocked_writes: [{fact: sql.blocked_locking, at_least: 0.5}]
  one_blocker: [{fact: culprit.blocker_share, at_least: 0.5}]
  few_locked: [{fact: sessions.locked, at_least: 3}, {fact: sessions.locked_share, below: 0.5}, {fact: added.lock_wait, known: false}]
  one_root: [{fact: sessions.root_share, above: 0.5}]
  root_named: [sessions_locked, one_root, {fact: sessions.root_doubt, below: 0.5}]
  root_inferred: [sessions_locked, one_root, {fact: sessions.root_doubt, at_least: 0.5}]
supporting:
  - when: sessions_locked
    lacks: traffic
    unless: [said_room, said_refused, said_connecting]
    sufficient: true
    say: "the server showed {sessions.locked} sessions waiting for a lock"
  - when: sessions_locked
    and: [sql_slower, {fact: arrivals.rate, known: true}]
    sufficient: true
    say: "the server showed {sessions.locked} of this pool's connections waiting for a lock"
  - when: few_locked
    lacks: traffic
    unless: [said_room, said_refused, said_connecting]
    sufficient: true
    say: "the server showed {sessions.locked} sessions waiting for a lock"
  - fact: sessions.locked
    at_least: 1
    unless: [sessions_locked, few_locked]
    say: "the server showed {sessions.locked} session(s) waiting for a lock"
  - when: sessions_active
    lacks: traffic
    unless: [said_room, said_refused, said_connecting, sessions_locked]
    sufficient: true
    say: "the server showed {sessions.active} sessions in a long query"
  - {when: one_root, unless: [one_blocker, {fact: sessions.root_doubt, at_least: 0.5}], say: "{sessions.root_share} of the waits lead back to {sessions.root}"}
  - {when: one_root, and: [{fact: sessions.root_doubt, at_least: 0.5}], unless: [one_blocker], say: "the list does not say who held the lock; by the sessions' ages and queries, it was probably {sessions.root}"}
  - when: one_root
    and: [{fact: sessions.root_sql, known: true}]
    unless: [one_blocker]
    say: "the last query of that session was `{sessions.root_sql}`"
  - when: one_root
    and: [{fact: sessions.root_age, known: true}]
    unless: [one_blocker]
    say: "that session's transaction, or its state, was {sessions.root_age} old"
  - {fact: sessions.locked_sql, known: true, unless: [one_blocker], say: "the most common waiting query was `{sessions.locked_sql}`"}
  - fact: added.lock_wait
    at_least: 0.5
    and: [unusual]
    sufficient: true
    say: "{added.lock_wait} of the slowdown came from queries that waited for a lock, as the server or their errors show"
  # Samples miss most short waits, but show their share.
  - fact: locks.share
    at_least: 0.5
    and: [sql_slower]
    sufficient: true
    say: "in {locks.share} of the server's samples of slow queries, the query waited for a lock"
  - fact: culprit.blocker_share
    known: true
    and: [{fact: culprit.blocker_doubt, below: 0.5}]
    say: "in {culprit.blocker_share} of the server's samples, the waits lead back to {culprit.blocker}"
  - when: one_blocker
    and: [{fact: culprit.blocker_sql, known: true}]
    say: "the last query of that session was `{culprit.blocker_sql}`"
  - when: one_blocker
    and: [{fact: culprit.blocker_age, known: true}]
    say: "when that session was first seen, its transaction, or its state, was {culprit.blocker_age} old"
  - when: blocked_alone
    and: [blocked_writes]
    sufficient: true
    say: >-
      {sql.blocked_count} queries that take locks began at different times, stood still, and ended together,
      while {sql.others_ran} others ran as usual
  # A lock that stops a read stops every run of it. Dead connections stop only some.
  - when: blocked_alone
    and: [{fact: sql.same_ran, below: 0.5}]
    unless: [blocked_writes]
    sufficient: true
    say: >-
      {sql.blocked_count} queries began at different times, stood still, and ended together, while
      {sql.others_ran} others ran as usual
  - when: took_turns
    sufficient: true
    say: >-
      transactions on that table took turns: for {sql.one_at_a_time} of one query's wait, exactly one other
      transaction had locked rows there and was still open
  # A proxy with few connections hands them over too, but to the queries of every table.
  - when: handed_over
    unless: [took_turns, slowed_together]
    sufficient: true
    say: >-
      transactions on that table took turns: during one query's wait, most other waiting queries went on just
      as a transaction that had locked rows there ended
  - when: blocked
    unless: [blocked_alone]
    say: "{sql.blocked_count} queries began at different times, stood still, and ended together"
  - fact: slowlog.few_rows
    at_least: 0.5
    and: [blocked, {fact: slots.transaction, at_most: 0.05}]
    sufficient: true
    say: "the slow query log shows that those queries take locks, and examined ten rows or fewer"
  - {fact: locks.samples, at_least: 1, say: "the server showed a query waiting for a lock in {locks.samples} sample(s)"}
  - when: blocked
    and: [{fact: culprit.usual_sql, known: true}]
    say: "the waiting query usually takes {culprit.usual_sql}"
  - fact: reported.locked
    at_least: 0.75
    sufficient: true
    say: >-
      the pool was full, and {reported.lock_timeouts} thread(s) gave up waiting for a lock at about that time.
      That is enough to hold most of the pool
  - fact: reported.lock_timeouts
    at_least: 1
    unless: [{fact: reported.locked, at_least: 0.75}]
    say: "at about that time, {reported.lock_timeouts} thread(s) gave up waiting for a lock"
  - {when: threads_in_driver, say: "{threads.in_driver} thread(s) in the dump were in a database call, most often in `{threads.in_driver_at}`"}
refuting:
  - {when: few_lent, say: "only {slots.leased} of the pool was in use"}
  - fact: added.sql
    at_most: 0.15
    and: [{fact: added.lock_wait, at_most: 0.15}, unusual, some_sql]
    say: "slower queries explain {added.sql} of the slowdown"
  - {when: little_sql, say: "queries ran for {slots.sql} of the time"}
  - fact: locks.samples
    at_most: 0
    and: [{fact: added.lock_wait, at_most: 0.1}, some_sql]
    unless: [blocked]
    say: the server's samples showed no query waiting for a lock
  - when: holds_as_usual
    and: [some_sql]
    say: "connections were held no longer than usual ({holds.mean}, usually {holds.usual})"
  - {when: few_running, say: "{reported.running} of the connections ran a query when the checkout failed"}
missing:
  - when: sessions_locked
    lacks: traffic
    say: The server lists the sessions of all its clients, so some of these may not be from this pool.
  - when: few_locked
    lacks: traffic
    unless: [{fact: reported.locked, at_least: 0.75}]
    blocks: true
    say: >-
      {sessions.locked} of the server's sessions waited for a lock. That is few, compared with the pool or the
      server's other sessions, and they may belong to another client.
  - when: sessions_active
    lacks: traffic
    unless: [sessions_locked, {fact: reported.locked, at_least: 0.75}, {fact: added.lock_wait, at_least: 0.5}]
    blocks: true
    say: This kind of session list does not show every wait for a lock.
  - fact: added.lock_wait
    known: false
    unless: [blocked_alone, took_turns, handed_over, {fact: reported.locked, at_least: 0.75}, sessions_locked, few_locked, sessions_active, sessions_running]
    say: The input does not show what the queries waited for in the database.
  - when: blocked_alone
    and: [{fact: added.lock_wait, known: false}]
    unless: [sessions_locked]
    say: Only the timing points to a lock. The input does not show who held it.
  - fact: added.lock_wait
    at_least: 0.5
    and: [{fact: locks.behind_idle, below: 0.5}, {fact: culprit.blocker, known: false}]
    unless: [one_root]
    say: The input does not show who held the lock. The server's session list does.
  - fact: culprit.blocker_doubt
    at_least: 0.5
    say: >-
      The server did not say who held the lock; that session was the only likely one. MariaDB says it after
      `INSTALL SONAME 'metadata_lock_info'`.
next_steps:
  - when: one_blocker
    say: Find the program behind {culprit.blocker}, and make it release its locks sooner.
  - when: one_root
    and: [{fact: sessions.root_doubt, below: 0.5}]
    unless: [one_blocker]
    say: Find the program behind {sessions.root}, and make it release its locks sooner.
  - when: one_root
    and: [{fact: sessions.root_doubt, at_least: 0.5}]
    unless: [one_blocker]
    say: Check that {sessions.root} holds the lock. If it does, find its program, and make it release its locks sooner.
  - when: took_turns
    say: >-
      These transactions probably all want the same row. Shorten the time from that query to the commit, or
      spread the writes over more rows.
  - when: handed_over
    unless: [took_turns, slowed_together]
    say: >-
      These transactions probably want the same few rows. Shorten the time from that query to the commit, or
      spread the writes over more rows.
  - unless: [one_blocker, one_root]
    say: >-
      Find the transaction that holds the lock, and shorten it. To find it, record with locks=on, or run `SELECT
      * FROM sys.innodb_lock_waits` (MySQL, MariaDB) or `SELECT pid, pg_blocking_pids(pid) FROM
      pg_stat_activity` (PostgreSQL) while it happens.
  - Set a short lock timeout for the waiting queries, so that they cannot take every connection.
  - A larger pool would only let more queries wait for the lock.

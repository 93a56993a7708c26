id: long_sql
title: Queries ran for a long time
story: Some queries take long in the database, and keep their connections for that time.
summary:
  - when: sessions_run_one_query
    lacks: traffic
    say: "{sessions.running} of the server's sessions were in a slow query, mostly `{sessions.running_sql}`."
  - {fact: culprit.site, known: true, say: "A query of {culprit.site} was slow, and ran for up to {culprit.longest}: {culprit.sql}."}
  - "A query was slow, and ran for up to {culprit.longest}: {culprit.sql}."
  - {fact: reported.running, known: true, say: "Queries were running on {reported.running} of the pool's connections, mostly {culprit.sql}."}
score: added.sql
culprits: sql
common_guess: true
conditions:
  # No plan reads much in 5 ms, so such a query is a lookup by key or a small write.
  usually_instant: [{fact: culprit.usual_sql, below: 5000000}]
  no_answer: [{fact: sql.unanswered, at_least: 0.9}, {fact: culprit.sql_ratio, at_least: 100}]
  cut_short: [{fact: sql.cut_short, at_least: 0.5}, {fact: culprit.sql_ratio, at_least: 100}]
  queued_pace: [{fact: sql.pace, at_least: 0.5, at_most: 2}, sql_slower]
  # Queues for up to ten rows at once.
  paced_by_rows: [{fact: sql.pace, at_least: 0.1, below: 0.5}, sql_slower]
  # Where many different queries are slow, the whole server may be.
  sessions_run_one_query: [sessions_running, {fact: sessions.running_same, at_least: 0.6}]
supporting:
  - when: sessions_run_one_query
    lacks: traffic
    unless: [said_room, said_refused, said_connecting]
    sufficient: true
    say: "{sessions.running_same} of the server's long queries were `{sessions.running_sql}`"
  - when: sessions_running
    say: >-
      the server showed {sessions.running} sessions in a query that did not wait for a lock, half of them for
      {sessions.running_age} or more
  - when: sessions_active
    lacks: traffic
    unless: [said_room, said_refused, said_connecting]
    sufficient: true
    say: "the server showed {sessions.active} sessions in a query, half of them for {sessions.active_age} or more"
  - when: sql_slower
    sufficient: true
    say: >-
      {slots.sql} of the time, connections were running a query; {culprit.share} of the added query time came
      from {culprit.site}
  - fact: culprit.usual_sql
    known: true
    and: [sql_slower]
    say: "when all is well, that query takes {culprit.usual_sql}"
  - fact: locks.samples
    at_most: 0
    and: [sql_slower, {fact: added.lock_wait, at_most: 0}]
    say: the server's samples showed no query waiting for a lock
  - fact: reported.one_statement
    at_least: 0.5
    and: [{fact: reported.running, at_least: 0.75}]
    sufficient: true
    say: "{reported.one_statement} of the pool's connections were running {culprit.sql} when the checkout failed"
  - fact: added.sql
    at_least: 0.2
    below: 0.4
    and: [unusual]
    say: "{culprit.site} ran slow queries, mostly {culprit.sql}; that is {added.sql} of the slowdown"
  - fact: reported.few_statements
    at_least: 0.75
    unless: [{fact: reported.one_statement, at_least: 0.5}]
    sufficient: true
    say: >-
      when the checkout failed, {reported.few_statements} of the pool's connections were running the same two or
      three queries, most often {culprit.sql}
  - {when: threads_in_driver, say: "{threads.in_driver} thread(s) in the dump were in a database call, most often in `{threads.in_driver_at}`"}
refuting:
  - {when: few_lent, say: "only {slots.leased} of the pool was in use"}
  - {fact: slots.sql, at_most: 0.005, say: no query was running}
  - when: little_sql
    and: [{fact: slots.sql, above: 0.005}]
    say: "queries ran for {slots.sql} of the time"
  - when: holds_as_usual
    and: [some_sql]
    say: "connections were held no longer than usual ({holds.mean}, usually {holds.usual})"
  - fact: added.sql
    at_most: 0.15
    and: [unusual, some_sql]
    say: "slower queries explain {added.sql} of the slowdown"
  - {when: few_running, say: "{reported.running} of the connections ran a query when the checkout failed"}
missing:
  - when: sessions_running
    lacks: traffic
    say: The server lists the sessions of all its clients, so some of these may not be from this pool.
  - when: sessions_active
    lacks: traffic
    blocks: true
    say: >-
      {sessions.active} of the server's sessions were in a long query, mostly `{sessions.active_sql}`. This list
      does not show whether they were slow or waited for a lock.
  - when: everything_slowed
    blocks: true
    say: >-
      All queries became slow, and so did the application's own work between them. The process may have been
      short of CPU.
  - when: blocked
    blocks: true
    say: >-
      {sql.blocked_count} queries began at different times, stood still, and ended together. So something
      blocked them: a lock, a server that stopped, or a network that was cut.
  - fact: sql.end_gap
    at_most: 0.01
    unless: [blocked, {fact: locks.samples, at_most: 0}]
    blocks: true
    say: The slow queries take locks, and all ended at one moment. They may all have waited for one lock.
  - fact: sql.broken
    at_least: 0.5
    and: [{fact: sql.stuck_spread, at_most: 0.25}]
    blocks: true
    say: The queries stopped together and ended in connection errors, so they may never have reached the server.
  - when: no_answer
    unless: [{fact: locks.samples, at_most: 0}]
    blocks: true
    say: >-
      {culprit.sql} usually takes {culprit.usual_sql}, and got no answer in {culprit.longest}. It may be
      slow, waiting for a lock, or cut off from the server.
  - when: cut_short
    unless: [{fact: locks.samples, at_most: 0}]
    blocks: true
    say: >-
      {culprit.sql} usually takes {culprit.usual_sql}, but now it timed out or failed after up to
      {culprit.longest}. It may be slow, or waiting for a lock.
  - when: queued_pace
    unless: [{fact: locks.samples, at_most: 0}]
    blocks: true
    say: >-
      The slow queries take locks, and ended at about the pace of one connection that runs them one after
      another. They may have queued for the same row.
  - when: paced_by_rows
    unless: [{fact: locks.samples, at_most: 0}, {fact: sql.handed_over, below: 0.5}]
    blocks: true
    say: >-
      The slow queries take locks, and their timing fits a few queues side by side. They may have queued for
      the same few rows.
  - when: commits_slow
    blocks: true
    say: >-
      Most of the added time went to commits, and not to a query. The server's disk, a synchronous replica or a deferred
      trigger can all cause that.
  - fact: spans.locking
    at_least: 0.5
    blocks: true
    say: The slow queries take locks. Spans and the slow query log do not show whether they waited for one.
  - when: sql_slower
    lacks: locks
    unless: [blocked]
    say: The input does not show whether these queries were slow themselves, or waited for a lock.
  - when: sql_slower
    lacks: results
    and: [{lacks: spans}, {fact: culprit.sql_rows, at_least: 1}]
    say: If the result was streamed, the code may have been slow to read the rows.
  - when: sql_slower
    and: [{fact: sql.compared, at_most: 1}, {fact: culprit.usual_sql, known: true}]
    say: No other query ran at that time, so the log cannot show whether the whole database was slow.
  - when: sql_slower
    and: [{fact: culprit.usual_hold, known: false}, {fact: culprit.hold, known: true}]
    say: The input does not show how long this code usually takes.
  - fact: reported.running
    at_least: 0.75
    and: [{fact: slots.sql, known: false}]
    say: >-
      The message does not say how long the queries had run. A lock wait, or very many quick queries, would look
      the same.
  - when: threads_in_driver
    lacks: traffic
    say: In a thread dump, a slow query, a lock wait, a dead connection and many quick queries all look the same.
chain:
  - {fact: culprit.slower_for, known: true, say: "This code began to slow down about {culprit.slower_for} before the incident."}
next_steps:
  - when: sessions_run_one_query
    say: "Run EXPLAIN on `{sessions.running_sql}`, and check its plan, indexes and data."
  - unless: [blocked, no_answer, commits_slow, usually_instant, sessions_run_one_query, sessions_active]
    say: "Run EXPLAIN on {culprit.sql}, and check its plan, indexes and data."
  - when: usually_instant
    unless: [blocked, no_answer, commits_slow]
    say: "That query usually takes only {culprit.usual_sql}, so look for what delays it: a lock, a lost index, a trigger, or the disk."
  - when: sessions_active
    say: >-
      While it happens, save `SELECT * FROM sys.innodb_lock_waits` (MySQL, MariaDB) or `SELECT *,
      pg_blocking_pids(pid) FROM pg_stat_activity` (PostgreSQL).
  - lacks: locks
    unless: [sessions_running, sessions_active]
    say: >-
      While it happens, see what the queries wait for: `SHOW FULL PROCESSLIST` (MySQL, MariaDB) or `SELECT *,
      pg_blocking_pids(pid) FROM pg_stat_activity` (PostgreSQL).
  - Give the query a timeout that is shorter than the pool's.
  - A larger pool would only run more of these queries at once.

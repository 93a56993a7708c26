id: unreturned_lease
title: Connections were closed late, or never
story: Code keeps connections while it runs no query and has no transaction open. It closes them late, or never (a leak).
summary:
  - when: no_thread_has_them
    say: >-
      Probably a connection leak: the pool's connections were in use for the whole recording, but no thread
      seems to use most of them.
  - when: leak
    say: "Connection leak: {culprit.site} did not close its connections. One was held for {culprit.oldest}."
  - when: out_since_before_the_log
    say: "Probably a connection leak: {culprit.site} did not close its connections. One was held for {culprit.oldest}."
  - when: left_behind
    say: >-
      Probably a connection leak: {culprit.site} did not close its connections, and its threads went on to other
      work. One was held for {culprit.oldest}.
  - when: holder_waited
    say: "{culprit.site} kept its connection while it waited in `{culprit.frame}` ({culprit.blocked_on}), for up to {culprit.longest}."
  - when: holder_seen
    say: "{culprit.site} kept its connection while it was in `{culprit.frame}`, for up to {culprit.longest}."
  - when: closed_after_request
    say: "Closed late, not a leak: {culprit.site} kept its connections after their requests had ended. One was held for {culprit.oldest}."
  # Without requests, a holder that is still at work when the log ends looks the same.
  - fact: culprit.still_out
    at_least: 2
    lacks: requests
    say: >-
      Possible connection leak: {culprit.site} did not close {culprit.still_out} connections before the log
      ended. One was held for {culprit.oldest}.
  - "{culprit.site} kept its connection while it ran no query, for up to {culprit.longest}."
score: added.idle
culprits: idle
common_guess: true
conditions:
  # Only an attached recording has a whole dump beside leases that stood still for a while.
  no_thread_has_them: [{fact: slots.earlier, at_least: 0.75}, {fact: threads.waiting, at_least: 1}, {fact: threads.at_work_of_pool, at_most: 0.5}]
  mostly_idle: [{fact: added.idle, at_least: 0.4}]
  some_idle: [{fact: slots.idle, above: 0.1}]
  request_over: [{fact: slots.outlived, at_least: 0.25}]
  # Without result events or a stack sample, reading rows looks like doing nothing.
  may_be_reading: [{lacks: results}, {fact: culprit.sql_rows, at_least: 1}, some_idle, {fact: culprit.moved_on, known: false}]
  leak: [request_over, {fact: culprit.still_out, at_least: 1}]
  closed_after_request: [request_over, {fact: culprit.still_out, at_most: 0}]
  # Only the end of its request tells a leaked result from one that is still being read.
  result_may_be_left_open: [{fact: slots.result, at_least: 0.5}, {lacks: requests}]
  out_since_before_the_log: [{fact: holds.inherited, above: 0}, {fact: slots.standing, at_most: 0}, {fact: culprit.still_out, at_least: 2}]
supporting:
  - when: no_thread_has_them
    sufficient: true
    say: >-
      {slots.earlier} of the pool was already in use when the recording began, and the thread dump shows too few
      busy threads for that many connections
  - when: leak
    say: >-
      {slots.outlived} of the time, connections were held after their request had ended, and not all were
      closed: a leak
  - fact: slots.outlived
    at_least: 0.25
    unless: [leak]
    say: "{slots.outlived} of the time, connections were held after their request had ended, and closed later"
  - when: mostly_idle
    and: [unusual]
    sufficient: true
    say: "{slots.idle} of the time, connections were held with no query and no transaction"
  - fact: slots.idle
    at_least: 0.75
    and: [as_usual]
    unless: [arrivals_rose, pool_shrank]
    sufficient: true
    say: >-
      {slots.idle} of the time, connections were held with no query and no transaction; it is like this in the
      whole log
  - when: mostly_idle
    and: [{fact: culprit.sql, known: true}]
    say: "{culprit.request} kept its connection for {culprit.longest}; the last query was mostly {culprit.sql}"
  - fact: culprit.frame_share
    known: true
    and: [mostly_idle, {fact: culprit.frame_doubt, below: 0.5}]
    say: "in {culprit.frame_share} of its stack samples, this code was in `{culprit.frame}`"
  - fact: culprit.frame_doubt
    at_least: 0.5
    and: [mostly_idle]
    say: "the thread that took the connection was seen in `{culprit.frame}`, perhaps already on other work"
  - fact: culprit.moved_on
    at_least: 0.5
    and: [mostly_idle]
    say: "in {culprit.moved_on} of its stack samples, the thread had gone on to other work without closing the connection"
  - when: culprit_slower
    and: [mostly_idle]
    unless: [request_over, out_since_before_the_log]
    say: "this code held each connection for {culprit.hold} on average, and usually for {culprit.usual_hold}"
  - fact: holds.inherited
    above: 0
    and: [mostly_idle, {fact: slots.standing, at_most: 0}]
    say: "the oldest connection had already been held for {holds.inherited} when the log began"
  - fact: added.idle
    at_least: 0.2
    below: 0.4
    and: [unusual]
    say: "{culprit.site} kept connections while it ran no query; that is {added.idle} of the slowdown"
  - fact: threads.in_view_of_pool
    at_least: 0.8
    at_most: 1
    and: [{fact: threads.in_view, at_least: 3}, pool_full]
    lacks: traffic
    sufficient: true
    say: >-
      the pool of {pool.capacity} was full, and the thread dump shows {threads.in_view} requests blocked outside
      a transaction. Open-in-view (spring.jpa.open-in-view) probably keeps their connections
refuting:
  - {when: few_lent, say: "only {slots.leased} of the pool was in use"}
  - fact: pool.discarded
    at_least: 1
    and: [{fact: slots.idle, at_most: 0.1}, {fact: pool.gauge_excess, at_least: 1}]
    say: >-
      the pool still counted {pool.gauge_excess} connection(s) as in use after it had thrown away or closed
      {pool.discarded}
  - fact: slots.idle
    at_most: 0.1
    unless: [result_may_be_left_open]
    say: "they sat idle outside transactions {slots.idle} of the time"
  - fact: added.idle
    at_most: 0.2
    and: [{fact: slots.idle, above: 0.1, below: 0.5}, {fact: holds.ratio, known: true}, {fact: slots.outlived, below: 0.1}]
    say: "they sat idle outside transactions {slots.idle} of the time, little more than usual"
missing:
  - when: no_thread_has_them
    say: The recording began too late to show who took the connections.
  - when: everything_slowed
    blocks: true
    say: >-
      All queries became slow, and so did the application's own work between them. The process may have been
      short of CPU.
  - when: went_on_at_timeouts
    blocks: true
    say: >-
      {culprit.site} kept its connections idle, and went on just as waiting requests gave up. It may have been
      waiting for their threads: the log names no threads.
  # A pool cannot lend more than it has. A lease that runs a query has a connection, so the idle ones do not.
  - fact: slots.surplus
    at_least: 0.5
    and: [some_idle]
    blocks: true
    say: >-
      More connections were out than the pool has ({pool.capacity}). It had probably thrown the idle ones away,
      and the log does not show that.
  - when: may_be_reading
    unless: [request_over, out_since_before_the_log]
    blocks: true
    say: >-
      {culprit.site} kept its connection for up to {culprit.longest} after {culprit.sql}. The log does not show
      whether it was still reading the rows.
  - when: mostly_idle
    and: [{fact: slots.outlived, below: 0.25}, {fact: culprit.moved_on, known: false}]
    unless: [out_since_before_the_log]
    say: The log does not show what the code did meanwhile. A thread dump would.
  - when: mostly_idle
    lacks: requests
    say: The log does not show whether these requests had ended.
chain:
  - {fact: culprit.slower_for, known: true, say: "This code began to slow down about {culprit.slower_for} before the incident."}
next_steps:
  - {when: went_on_at_timeouts, say: "Record the thread on each event, or save a thread dump while it happens."}
  - when: may_be_reading
    unless: [request_over, out_since_before_the_log]
    say: "Look at what {culprit.site} does after that query, or record first_row and result_end."
  - when: no_thread_has_them
    say: >-
      Restart the application with `-javaagent:leaselens-recorder.jar=dir=DIR`. That frees the connections, and
      `leaselens analyze DIR` will name the code when it leaks again.
  - unless: [no_thread_has_them]
    say: >-
      In {culprit.site}, close the connection as soon as the queries are done: before any remote call, and also
      after an error or a cancellation.
  - {when: holder_waited, say: "Give the wait in `{culprit.frame}` a short timeout."}
  - fact: culprit.moved_on
    known: false
    and: [{fact: threads.waiting, known: false}]
    unless: [leak, out_since_before_the_log]
    say: "Before you restart, save a thread dump: it shows what this code is waiting for."
  - A larger pool would only delay the problem.

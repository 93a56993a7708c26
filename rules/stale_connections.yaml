id: stale_connections
title: Idle connections had gone stale
story: Requests wait while the pool tests and throws away dead idle connections.
summary:
  - "Requests waited while the pool tested its idle connections, and found {connects.dead_idle} of them dead."
  - Requests waited while the pool tested idle connections that were dead.
score: added.validating
aftermath: true
explains: [pool_defect, arrival_overload]
supporting:
  - fact: added.validating
    at_least: 0.5
    and: [{fact: slots.validating, at_least: 0.2}, {fact: connects.dead_idle, at_least: 1}]
    sufficient: true
    say: >-
      {slots.validating} of the pool was being tested or thrown away while requests waited;
      {connects.dead_idle} connection(s) failed a test or were closed
  # A few callers test few connections at a time, so in a large pool the tests are a small share of it.
  - fact: connects.testing
    at_least: 0.5
    and:
      - {fact: connects.dead_idle, at_least: 1}
      - {fact: added.validating, below: 0.5}
      - {fact: slots.leased, at_most: 0.5}
    unless: [{fact: connects.busy, at_least: 0.5}, {fact: connects.failing, at_least: 0.5}]
    sufficient: true
    say: >-
      the pool had room, and the requests spent their wait testing idle connections; the pool found
      {connects.dead_idle} dead
  - fact: connects.testing
    at_least: 0.5
    and: [{fact: connects.dead_idle, at_least: 1}, {lacks: traffic}, {fact: slots.leased, known: false}]
    unless: [{fact: reported.connect_failed, above: 0}, {fact: connects.failing, at_least: 0.5}, {fact: connects.busy, at_least: 0.5}]
    sufficient: true
    say: "the requests spent their wait testing idle connections; the pool found {connects.dead_idle} dead"
  - fact: reported.test_failed
    at_least: 0.5
    unless: [{fact: reported.paused, at_least: 0.5}]
    sufficient: true
    say: >-
      in {reported.test_failed} of the failed checkouts, the pool had idle connections, and the error's cause is
      a failed test of one
  - fact: threads.testing_of_busy
    at_least: 0.5
    say: "{threads.testing} thread(s) in the dump were blocked while they tested an idle connection"
refuting:
  - fact: slots.validating
    at_most: 0.05
    and: [{fact: slots.room, below: 0.2}]
    say: "testing idle connections took {slots.validating} of the time"
  - fact: slots.validating
    at_most: 0.05
    and: [{fact: slots.room, at_least: 0.2}, {fact: connects.busy, at_least: 0.5}]
    say: "testing idle connections took {slots.validating} of the time"
  - when: pool_full
    and: [{fact: slots.validating, known: false}, {fact: connects.dead_idle, known: false}]
    say: "the pool was full ({slots.leased} in use)"
next_steps:
  - >-
    Find what closes idle connections: a firewall, NAT, proxy, or the server's wait_timeout. Set the pool's
    keepalive or maximum lifetime below that time.
  - Shorten the validation timeout.
  - A larger pool would only have more stale connections to test.

id: connect_failure
title: Connections could not be opened
story: The pool has room, but cannot open connections. Several pools report this as an ordinary checkout timeout.
summary:
  - when: server_full
    and: [{fact: waits.failed, at_most: 0}]
    say: "The server refused new connections with {server.refusal}."
  - {fact: connects.error, known: true, say: "The pool had room, but could not open connections: {connects.error}."}
  - {fact: reported.error, known: true, say: "The pool had room, but could not open connections: {reported.error}."}
  - The pool had room, but could not open connections.
score: added.room
explains: [slow_connect, stale_connections]
aftermath: true
conditions:
  server_full: [{fact: server.refused, at_least: 1}, {fact: server.refusal, contains: too many}]
supporting:
  - {fact: server.refused, at_least: 1, say: "the server refused {server.refused} connection(s) from its clients, the first with {server.refusal}"}
  - when: server_full
    and: [said_room]
    sufficient: true
    say: the pool had room, but the server was at its connection limit
  - when: server_full
    and: [{fact: waits.failed, at_most: 0}]
    lacks: traffic
    unless: [{fact: reported.full, at_least: 0.5}, sessions_locked]
    sufficient: true
    say: the server was at its connection limit
  - fact: connects.failing
    at_least: 0.5
    and: [pool_had_room]
    sufficient: true
    say: "opening a connection failed {connects.failed} time(s); for {connects.failing} of the time, no try succeeded"
  # After an attach, free slots cannot be seen. But the pool counted few leases, and tried to add more.
  - fact: connects.failing
    at_least: 0.5
    and: [{fact: slots.earlier, below: 0.5}, {fact: slots.leased, known: false}]
    sufficient: true
    say: "opening a connection failed {connects.failed} time(s); for {connects.failing} of the time, no try succeeded"
  - fact: slots.room
    at_least: 0.2
    and: [{fact: connects.failing, at_least: 0.5}, {fact: slots.leased, known: true}]
    say: "the pool was not full: {slots.leased} of it was in use"
  - fact: reported.connect_failed
    at_least: 0.5
    sufficient: true
    say: "in {reported.connect_failed} of the failed checkouts, the error's cause is a connection that could not be opened"
  - fact: reported.empty
    at_least: 0.5
    and: [{fact: connects.busy, known: false}]
    sufficient: true
    say: "in {reported.empty} of the failed checkouts, the pool had no connection at all, and opened none during the wait"
refuting:
  - {fact: connects.failed, at_most: 0, say: no try to open a connection failed}
  - when: pool_full
    and: [{fact: connects.failed, known: false}]
    say: "the pool was full ({slots.leased} in use)"
  - fact: reported.connect_failed
    at_most: 0
    and: [{fact: connects.failed, known: false}, {fact: reported.full, at_least: 0.9}]
    say: this pool's timeout would name that error
missing:
  - fact: reported.empty
    at_least: 0.5
    and: [{fact: connects.busy, known: false}]
    unless: [{fact: reported.connect_failed, above: 0}, {fact: connects.failing, at_least: 0.5}]
    blocks: true
    say: >-
      The pool had no connection at all. The message does not say whether the server refused them or never
      answered. Add the exception's 'Caused by' lines.
chain:
  - {fact: waits.at_start, at_least: 0.5, say: The process had only just started.}
next_steps:
  - {fact: reported.connect_failed, above: 0, say: Read the driver's error at the cited line.}
  - Check that the server is up and can be reached. Then check the user, the password and the server's connection limit.
  - A larger pool would not help while connections cannot be opened.

package dev.leaselens.benchmark;

/** How the application sends its query, which decides what finding its site costs. */
enum Style {
  PLAIN("Plain JDBC", 0),
  /** As deep as a request's stack in a web framework. */
  SPRING("Spring's JdbcTemplate, 100 frames deep", 100);

  final String label;
  final int framesBeneath;

  Style(String label, int framesBeneath) {
    this.label = label;
    this.framesBeneath = framesBeneath;
  }
}

/** OpenTelemetry spans in OTLP/JSON. */
@NullMarked
package dev.leaselens.read.otlp;

import org.jspecify.annotations.NullMarked;

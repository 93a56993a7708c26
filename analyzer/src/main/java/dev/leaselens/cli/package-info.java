/** The picocli commands: wiring only. */
@NullMarked
package dev.leaselens.cli;

import org.jspecify.annotations.NullMarked;

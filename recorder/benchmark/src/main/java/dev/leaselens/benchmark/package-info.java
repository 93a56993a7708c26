/** Measures what recording adds to one borrow, query and return. */
@NullMarked
package dev.leaselens.benchmark;

import org.jspecify.annotations.NullMarked;

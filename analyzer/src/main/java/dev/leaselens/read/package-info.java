/** Bytes to each source's events, in time order and once each. */
@NullMarked
package dev.leaselens.read;

import org.jspecify.annotations.NullMarked;

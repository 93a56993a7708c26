/** Reads and refers to the application's objects without linking to them or keeping them alive. */
@NullMarked
package dev.leaselens.recorder.host;

import org.jspecify.annotations.NullMarked;

/** The lines that a process wrote, taken out of whatever a runtime wrapped them in. */
@NullMarked
package dev.leaselens.read.text;

import org.jspecify.annotations.NullMarked;

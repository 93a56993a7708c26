/** What an application calls: {@link Recorder}, its {@link Options}, and {@link Request}. */
@NullMarked
package dev.leaselens.recorder;

import org.jspecify.annotations.NullMarked;

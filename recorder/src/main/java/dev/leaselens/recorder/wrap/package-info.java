/** Recording without an agent, through proxies of the JDBC interfaces. */
@NullMarked
package dev.leaselens.recorder.wrap;

import org.jspecify.annotations.NullMarked;

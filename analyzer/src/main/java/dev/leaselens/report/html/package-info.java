/**
 * The report as one page that loads nothing. These classes pack data; the scripts and styles in the
 * resources of the same name draw it.
 */
@NullMarked
package dev.leaselens.report.html;

import org.jspecify.annotations.NullMarked;

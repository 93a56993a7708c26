/**
 * Runs the stages in order, and gathers what the reports show: incidents, attempts, hazards and
 * gaps.
 */
@NullMarked
package dev.leaselens.diagnosis;

import org.jspecify.annotations.NullMarked;

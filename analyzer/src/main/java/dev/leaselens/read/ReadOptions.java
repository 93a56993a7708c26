package dev.leaselens.read;

import java.util.function.DoubleConsumer;

/**
 * How to read.
 *
 * @param keepLiterals whether statements are also kept as they were sent
 * @param progress told the share of the input that has been read
 */
public record ReadOptions(int threads, boolean keepLiterals, DoubleConsumer progress) {}

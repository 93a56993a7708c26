/** The slow query log of MySQL and MariaDB. */
@NullMarked
package dev.leaselens.read.slowlog;

import org.jspecify.annotations.NullMarked;

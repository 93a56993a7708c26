/** A shop that keeps a transaction open while it calls a payment service. */
@NullMarked
package com.example.shop;

import org.jspecify.annotations.NullMarked;

package com.example.shop;

import org.springframework.data.repository.CrudRepository;

interface Purchases extends CrudRepository<Purchase, Long> {}

package com.example.shop;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.client.RestClient;

@Service
class OrderService {
  private final Purchases purchases;
  private final RestClient payments;

  OrderService(Purchases purchases, @Value("${payments.url}") String paymentsUrl) {
    this.purchases = purchases;
    payments = RestClient.create(paymentsUrl);
  }

  @Transactional
  public void placeOrder(String customer) {
    Purchase purchase = new Purchase();
    purchase.customer = customer;
    purchases.save(purchase);
    payments.get().retrieve().toBodilessEntity();
  }

  public long countOrders() {
    return purchases.count();
  }
}

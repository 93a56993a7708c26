package dev.leaselens.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ShortenerTest {
  @Test
  void packagesAndLongListsOfColumnsGo() {
    assertThat(
            Shortener.sentence("`select o.a,o.b,c as x,d,e from t` from shop.Cart.load(C.java:2)"))
        .isEqualTo("`select o.a, … from t` from Cart.load(C.java:2)");
    assertThat(Shortener.statement("insert into t (a, b, c, d, e, …")).endsWith("(a, …");
    assertThat(Shortener.sentence("At com.shop.Cart.load, close")).isEqualTo("At Cart.load, close");
  }

  @Test
  void schemasPathsShortListsAndProseStay() {
    for (String text :
        List.of(
            "`select a, b, c, d from public.Orders where public.Orders.id = ?`",
            "`select a, b, c, d, max(e) from t`",
            "app/shop/cart.py:20:load",
            "in pod1, pod2, pod3, pod4, pod5")) {
      assertThat(Shortener.sentence(text)).isEqualTo(text);
    }
  }
}

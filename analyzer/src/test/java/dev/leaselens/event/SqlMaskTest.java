package dev.leaselens.event;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlMaskTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          SELECT a1 FROM t2 WHERE x = 12 AND y = -1.5e-3; => SELECT a1 FROM t2 WHERE x = ? AND y = -?
          select 'it''s', 0xFF, x'AB', $1 => select ?, ?, x?, ?
          select * from t where id in (1, 2, 3) and z IN(?,?) => select * from t where id in (?) and z IN(?)
          insert into t values (1, 2) => insert into t values (?, ?)
          select "t"."name" from "users" where `a b` = "bob" => select "t"."name" from "users" where `a b` = ?
          select $$a'b$$, $x$ $$ $x$ from t => select ?, ? from t
          /* user=bob */ select   é from t -- for bob => select é from t
          select data #> '{a}' from t => select data #> ? from t
          """)
  void masksLiteralsAndKeepsNames(String sql, String fingerprint) {
    assertThat(SqlMask.mask(sql)).isEqualTo(fingerprint);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select 'a\\'b secret'",
        "select 'C:\\', 'secret'",
        "select 'cut short secret",
        "select q'[it's secret]' from dual",
        "select 1 /* a /* b */ secret */",
        "select a # 'two\nlines secret'",
        "select \"a\\\"b secret\"",
        "create user bob identified by 'secret'",
        "ALTER USER bob IDENTIFIED BY secret"
      })
  void whereDialectsDisagreeNothingGetsThrough(String sql) {
    assertThat(SqlMask.mask(sql)).doesNotContain("secret");
  }
}

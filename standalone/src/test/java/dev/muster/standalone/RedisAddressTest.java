package dev.muster.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedisAddressTest {
  @ParameterizedTest
  @CsvSource({
    "redis://:pw@stack_redis:6380, stack_redis, 6380",
    "redis://stack_redis, stack_redis, 6379",
    "redis://[::1]:6380, [::1], 6380"
  })
  void theHostAndThePortAreToldApart(String url, String host, int port) {
    assertThat(RedisAddress.parse(url, null, null).properties())
        .containsEntry("spring.data.redis.host", host)
        .containsEntry("spring.data.redis.port", port);
  }
}

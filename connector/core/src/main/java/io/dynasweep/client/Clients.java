package io.dynasweep.client;

import io.dynasweep.OperationException;
import io.dynasweep.table.Location;
import io.dynasweep.table.Table;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.client.config.SdkAdvancedAsyncClientOption;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.nio.netty.NettyNioAsyncHttpClient;
import software.amazon.awssdk.http.nio.netty.SdkEventLoopGroup;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClientBuilder;
import software.amazon.awssdk.services.dynamodb.DynamoDbServiceClientConfiguration;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.auth.StsAssumeRoleCredentialsProvider;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/**
 * The clients of a job, one for each {@link Location}, set up for bulk work: a large pool, and no
 * retries by the SDK, whose own would hide that a write may have applied. Thread-safe.
 *
 * <pre>{@code
 * try (Clients clients = Clients.configuredBy(builder -> builder.region(Region.EU_WEST_1))) {
 *   Sweep.of(clients.home(), Delete.of(retired)).run();
 * }
 * }</pre>
 */
public final class Clients implements AutoCloseable {
  /** The size of each client's connection pool. */
  public static final int MAX_CONNECTIONS = 1024;

  /** Half of the cores move bytes, and half build requests. More threads only wake each other. */
  static final int THREADS = (Runtime.getRuntime().availableProcessors() + 1) / 2;

  private final Consumer<DynamoDbAsyncClientBuilder> configuration;
  private final Map<Location, DynamoDbAsyncClient> clients = new HashMap<>();
  private final Deque<SdkAutoCloseable> owned = new ArrayDeque<>();
  private @Nullable SdkEventLoopGroup eventLoops;

  private Clients(Consumer<DynamoDbAsyncClientBuilder> configuration) {
    this.configuration = configuration;
  }

  /**
   * Clients that are built on first use, each from a builder that {@code configuration} has seen.
   */
  public static Clients configuredBy(Consumer<DynamoDbAsyncClientBuilder> configuration) {
    return new Clients(configuration);
  }

  /** The caller's own client, which stays open. Other locations inherit its settings. */
  public static Clients around(DynamoDbAsyncClient client) {
    Clients clients =
        new Clients(
            builder -> {
              DynamoDbServiceClientConfiguration settings = client.serviceClientConfiguration();
              builder.region(settings.region()).credentialsProvider(settings.credentialsProvider());
              settings.endpointOverride().ifPresent(builder::endpointOverride);
            });
    clients.clients.put(Location.HOME, client);
    return clients;
  }

  public DynamoDbAsyncClient home() {
    return at(Location.HOME);
  }

  /** The client for a table's location, in the region of its ARN if it is named by one. */
  public DynamoDbAsyncClient of(Table table) {

    Location location = table.location();
    return at(location.region() == null ? location.withRegion(table.regionOfArn()) : location);
  }

  private synchronized DynamoDbAsyncClient at(Location location) {
    DynamoDbAsyncClient client = clients.get(location);
    if (client == null) {
      client = build(location);
      owned.push(client);
      clients.put(location, client);
    }
    return client;
  }

  private DynamoDbAsyncClient build(Location location) {
    DynamoDbAsyncClientBuilder builder =
        DynamoDbAsyncClient.builder()
            .httpClientBuilder(
                new ForgetfulHttpClient.Builder(
                    NettyNioAsyncHttpClient.builder()
                        .maxConcurrency(MAX_CONNECTIONS)
                        // Each dispatcher bounds its own calls.
                        .maxPendingConnectionAcquires(Integer.MAX_VALUE)
                        .connectionAcquisitionTimeout(Duration.ofMinutes(1))
                        .eventLoopGroup(eventLoops())))
            // Our callbacks only queue the reply, so a hop to another thread would be wasted.
            .asyncConfiguration(
                async ->
                    async.advancedOption(
                        SdkAdvancedAsyncClientOption.FUTURE_COMPLETION_EXECUTOR, Runnable::run));
    configuration.accept(builder);
    builder.overrideConfiguration(
        builder.overrideConfiguration().toBuilder()
            .retryStrategy(AwsRetryStrategy.doNotRetry())
            .addExecutionInterceptor(RawBodies.INTERCEPTOR)
            .build());
    Optional.ofNullable(location.region()).map(Region::of).ifPresent(builder::region);
    Optional.ofNullable(location.endpoint()).ifPresent(builder::endpointOverride);
    Optional.ofNullable(location.role())
        .ifPresent(role -> builder.credentialsProvider(assumed(role, at(location.withRole(null)))));
    try {
      return builder.build();
    } catch (SdkClientException e) {
      if (String.valueOf(e.getMessage()).contains("region")) {
        throw new OperationException("No AWS region is set. Give one, or set AWS_REGION.", e);
      }
      throw e;
    }
  }

  private AwsCredentialsProvider assumed(String role, DynamoDbAsyncClient caller) {
    DynamoDbServiceClientConfiguration settings = caller.serviceClientConfiguration();
    StsClient sts =
        StsClient.builder()
            .region(settings.region())
            .credentialsProvider(settings.credentialsProvider())
            .build();
    StsAssumeRoleCredentialsProvider credentials =
        StsAssumeRoleCredentialsProvider.builder()
            .stsClient(sts)
            .refreshRequest(request -> request.roleArn(role).roleSessionName("dynasweep"))
            .build();
    owned.push(sts);
    owned.push(credentials);
    return credentials;
  }

  /** Our own loops, because closing the SDK's shared ones blocks for two seconds. */
  private SdkEventLoopGroup eventLoops() {
    if (eventLoops == null) {
      eventLoops = SdkEventLoopGroup.builder().numberOfThreads(THREADS).build();
    }
    return eventLoops;
  }

  @Override
  public synchronized void close() {
    owned.forEach(SdkAutoCloseable::close);
    owned.clear();
    if (eventLoops != null) {
      eventLoops.eventLoopGroup().shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }
  }
}

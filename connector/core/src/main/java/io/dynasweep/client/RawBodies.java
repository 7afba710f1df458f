package io.dynasweep.client;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32;
import org.reactivestreams.Publisher;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.async.SdkPublisher;
import software.amazon.awssdk.core.exception.Crc32MismatchException;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttribute;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.Header;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.utils.async.SimplePublisher;

/**
 * Lets a call bring its own request body, or see its reply's before the SDK does. The SDK's generic
 * marshalling of items costs more than the rest of a bulk call. It still finds the endpoint, signs,
 * and reads errors. Only for a {@link Connection} that is raw.
 */
public final class RawBodies implements ExecutionInterceptor {
  static final RawBodies INTERCEPTOR = new RawBodies();

  private static final String CHECKSUM = "x-amz-crc32";
  // The SDK refuses a name twice, and it can outlive a job's class loader.
  private static final String PREFIX = "dynasweep-" + System.identityHashCode(RawBodies.class);
  private static final ExecutionAttribute<RequestBody> BODY =
      new ExecutionAttribute<>(PREFIX + "-body");
  private static final ExecutionAttribute<UnaryOperator<byte[]>> FILTER =
      new ExecutionAttribute<>(PREFIX + "-filter");
  private static final ExecutionAttribute<SdkHttpResponse> FILTERED =
      new ExecutionAttribute<>(PREFIX + "-filtered");

  private RawBodies() {}

  /** Sends this JSON in place of the request's own. */
  public static AwsRequestOverrideConfiguration sending(byte[] json) {
    return with(
        BODY,
        RequestBody.fromContentProvider(
            ContentStreamProvider.fromByteArrayUnsafe(json),
            json.length,
            "application/x-amz-json-1.0"));
  }

  /** Gives a successful reply's JSON to the filter, and what that returns to the SDK. */
  public static AwsRequestOverrideConfiguration filtering(UnaryOperator<byte[]> filter) {
    return with(FILTER, filter);
  }

  private static <T> AwsRequestOverrideConfiguration with(ExecutionAttribute<T> name, T value) {
    return AwsRequestOverrideConfiguration.builder().putExecutionAttribute(name, value).build();
  }

  @Override
  public Optional<RequestBody> modifyHttpContent(
      Context.ModifyHttpRequest context, ExecutionAttributes call) {
    return call.getOptionalAttribute(BODY).or(context::requestBody);
  }

  @Override
  public SdkHttpRequest modifyHttpRequest(
      Context.ModifyHttpRequest context, ExecutionAttributes call) {
    return call.getOptionalAttribute(BODY)
        .flatMap(RequestBody::optionalContentLength)
        .map(
            length ->
                context
                    .httpRequest()
                    .copy(request -> request.putHeader(Header.CONTENT_LENGTH, length.toString())))
        .orElseGet(context::httpRequest);
  }

  /** The checksum is of the whole reply, so it is tested here and hidden from the SDK. */
  @Override
  public SdkHttpResponse modifyHttpResponse(
      Context.ModifyHttpResponse context, ExecutionAttributes call) {
    SdkHttpResponse headers = context.httpResponse();
    if (call.getAttribute(FILTER) == null
        || !headers.isSuccessful()
        || headers.firstMatchingHeader("Content-Encoding").isPresent()) {
      return headers;
    }
    call.putAttribute(FILTERED, headers);
    return headers.copy(rest -> rest.removeHeader(CHECKSUM));
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The callback takes both results and errors.
  public Optional<Publisher<ByteBuffer>> modifyAsyncHttpResponseContent(
      Context.ModifyHttpResponse context, ExecutionAttributes call) {
    SdkHttpResponse headers = call.getAttribute(FILTERED);
    if (headers == null) {
      return context.responsePublisher();
    }
    List<ByteBuffer> chunks = new ArrayList<>();
    SimplePublisher<ByteBuffer> filtered = new SimplePublisher<>();
    SdkPublisher.adapt(context.responsePublisher().orElseThrow())
        .subscribe(chunks::add)
        .thenApply(unused -> call.getAttribute(FILTER).apply(checked(joined(chunks), headers)))
        .whenComplete(
            (json, error) -> {
              if (error != null) {
                filtered.error(error.getCause());
              } else {
                filtered.send(ByteBuffer.wrap(json));
                filtered.complete();
              }
            });
    return Optional.of(filtered);
  }

  private static byte[] joined(List<ByteBuffer> chunks) {
    ByteBuffer whole = ByteBuffer.allocate(chunks.stream().mapToInt(ByteBuffer::remaining).sum());
    chunks.forEach(whole::put);
    // An idle connection keeps its last subscriber, and so this list.
    chunks.clear();
    return whole.array();
  }

  private static byte[] checked(byte[] body, SdkHttpResponse headers) {
    CRC32 checksum = new CRC32();
    checksum.update(body);
    if (headers
        .firstMatchingHeader(CHECKSUM)
        .filter(expected -> Long.parseLong(expected) != checksum.getValue())
        .isPresent()) {
      throw Crc32MismatchException.builder().message("The reply was damaged on its way.").build();
    }
    return body;
  }
}

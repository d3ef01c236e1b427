import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.CreateTopicPolicy;

/** Refuses what a managed cluster might, for topics whose names ask for it. */
public class ManagedPolicy implements CreateTopicPolicy {
  static final Set<String> LOCKED = Set.of("unclean.leader.election.enable", "min.insync.replicas", "retention.bytes");

  public void validate(RequestMetadata request) {
    Map<String, String> settings = request.configs();
    boolean large = Long.parseLong(settings.getOrDefault("max.message.bytes", "0")) > 2097152;
    boolean locked = settings.keySet().stream().anyMatch(LOCKED::contains);
    boolean compacts = "compact".equals(settings.get("cleanup.policy"));
    if (request.topic().contains("-managed.") && (large || locked)) throw new PolicyViolationException("locked");
    if (request.topic().contains("-uncompacted.") && compacts) throw new PolicyViolationException("no compaction");
  }

  public void configure(Map<String, ?> settings) {}

  public void close() {}
}

package dev.keelson.supervisor;

import java.io.IOException;

/** An endpoint could not get, or could not end, its daemon. The message is fit to show to a person. */
public final class AnomalyException extends IOException {
    private static final long serialVersionUID = 1;

    private final transient Anomaly anomaly;

    AnomalyException(Anomaly anomaly) {
        super(anomaly.describe());
        this.anomaly = anomaly;
    }

    public Anomaly anomaly() {
        return anomaly;
    }
}

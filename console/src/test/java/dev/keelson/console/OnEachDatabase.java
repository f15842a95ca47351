package dev.keelson.console;

import org.junit.jupiter.api.Nested;

/** Every case of the store. */
abstract class OnEachDatabase implements StoreCases.Store {
    @Nested
    class Access extends AccessCases {
        Access() {
            super(OnEachDatabase.this);
        }
    }

    @Nested
    class Fleet extends FleetCases {
        Fleet() {
            super(OnEachDatabase.this);
        }
    }

    @Nested
    class FinalStates extends FinalStateCases {
        FinalStates() {
            super(OnEachDatabase.this);
        }
    }

    @Nested
    class Waves extends RolloutCases {
        Waves() {
            super(OnEachDatabase.this);
        }
    }

    @Nested
    class Truth extends TruthCases {
        Truth() {
            super(OnEachDatabase.this);
        }
    }

    @Nested
    class Groups extends GroupCases {
        Groups() {
            super(OnEachDatabase.this);
        }
    }

    @Nested
    class RandomFleets extends RandomFleetCases {
        RandomFleets() {
            super(OnEachDatabase.this);
        }
    }

    @Nested
    class Messages extends WebhookCases {
        Messages() {
            super(OnEachDatabase.this);
        }
    }

    @Nested
    class Samples extends SampleCases {
        Samples() {
            super(OnEachDatabase.this);
        }
    }
}

@import dev.keelson.console.page.*
@import dev.keelson.console.store.Counts
@import dev.keelson.console.webhook.Webhook
@import dev.keelson.console.webhook.Webhook.Delivery.State

@param Frame frame
@param java.util.Optional<Webhook.Receiver> receiver
@param java.util.List<Webhook.Delivery> deliveries

@template.part.layout(frame = frame, title = "Webhook", section = "webhook", live = "/webhook", content = @`
  <div class="title"><h1>Webhook</h1></div>
  @if(receiver.isEmpty())
    <section class="card empty" id="empty">
      <h2>No address has been set</h2>
      <p>The console can post a signed message when a rollout halts or ends, and try again until it is accepted.</p>
      <a class="button primary" href="/webhook/address">Set an address</a>
    </section>
  @else
    <section class="card" id="receiver">
      <p>Halts and endings go to <code>${receiver.get().address().toString()}</code>.</p>
      <details>
        <summary>The secret that signs them</summary>
        @template.part.command(receiver.get().secret(), "the secret")
      </details>
      <div class="row">
        @template.part.button(frame = frame, action = "/webhook/test", label = "Send a test")
        <a class="button" href="/webhook/address">Change the address</a>
        <a class="button danger" href="/webhook/remove">Remove…</a>
      </div>
    </section>
    @if(!deliveries.isEmpty())
      <section class="card" id="deliveries">
        <h2>The latest messages</h2>
        <ol class="history">
          @for(var delivery : deliveries)
            <li id="${delivery.id()}">
              <div>
                @template.part.badge(switch (delivery.state()) {
                  case DELIVERED -> new Badge("Delivered", "good");
                  case PENDING -> new Badge("Not yet delivered", delivery.attempts() == 0 ? "busy" : "warn");
                  case ABANDONED -> new Badge("Given up", "bad");
                })
              </div>
              <div>
                <p>${delivery.line()}</p>
                <p class="soft">
                  @template.part.time(frame, delivery.madeAt()) · ${Counts.of(delivery.attempts(), "attempt")}. ${delivery.result()}
                  @if(delivery.state() == State.PENDING && delivery.nextAt().isAfter(frame.now().plusSeconds(5)))
                    It is tried again @template.part.time(frame, delivery.nextAt()).
                  @endif
                </p>
              </div>
            </li>
          @endfor
        </ol>
      </section>
    @endif
  @endif
`)

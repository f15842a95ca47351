@import dev.keelson.console.page.*
@import java.time.temporal.ChronoUnit

@param Frame frame
@param java.time.Instant time

!{String exact = time.truncatedTo(ChronoUnit.SECONDS).toString();}
<time datetime="${exact}" title="${exact}">${Display.relative(time, frame.now())}</time>
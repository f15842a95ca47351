@import dev.keelson.console.page.*
@import dev.keelson.console.access.*

@param Frame frame
@param java.util.List<Token> tokens
@param java.util.List<Operators.Operator> operators

@template.part.layout(frame = frame, title = "Access", section = "access", content = @`
  <div class="title"><h1>Access</h1></div>
  <section class="card">
    <div class="title">
      <h2>Operators</h2>
      <a class="button" href="/access/invitations">Invite someone</a>
    </div>
    <table>
      <tbody>
      @for(var operator : operators)
        !{String name = operator.name();}
        <tr>
          <th scope="row"><bdi>${name}</bdi></th>
          <td>${operator.role().word()}</td>
          <td class="end line">
            <div class="row">
              @if(name.equals(frame.operator()))
                <a href="/account">Change your password</a>
              @else
                <a href="${Links.to("/access/role", "name", name)}" aria-label="Change the role of ${name}">Change role</a>
                <a href="${Links.to("/access/reset", "name", name)}" aria-label="Reset the password of ${name}">Reset password</a>
                <a class="danger" href="${Links.to("/access/remove", "name", name)}" aria-label="Remove ${name}">Remove</a>
              @endif
            </div>
          </td>
        </tr>
      @endfor
      </tbody>
    </table>
  </section>
  <section class="card">
    <div class="title">
      <h2>Tokens and links</h2>
      <div class="row">
        <a class="button" href="/access/tokens">Make an enrolment token</a>
        <a class="button" href="/access/tokens?kind=api">Make an API token</a>
      </div>
    </div>
    @if(!tokens.isEmpty())
      <table>
        <thead><tr><th>For</th><th>Kind</th><th>Made</th><td></td></tr></thead>
        <tbody>
        @for(var token : tokens)
          !{Grant grant = token.grant();}
          <tr>
            <th scope="row"><bdi>${grant.name()}</bdi></th>
            <td class="text">
              ${switch (grant.kind()) {
                case API -> "API, " + grant.role().word();
                case ENROLMENT -> "Enrolment, into " + grant.group();
                case INVITATION -> "Invitation, " + grant.role().word();
                case RESET -> "Password reset";
                case SESSION -> "Session";
              }}
            </td>
            <td class="text soft">@template.part.time(frame, token.madeAt()) by <bdi>${token.madeBy()}</bdi></td>
            <td class="end"><a class="danger" href="${Links.to("/access/revoke", "id", token.id())}" aria-label="Revoke ${grant.name()}">Revoke</a></td>
          </tr>
        @endfor
        </tbody>
      </table>
    @endif
  </section>
`)

@import dev.keelson.console.page.*

@param Frame frame
@param Field field
@param boolean first

!{String name = field.name();}
!{String value = frame.valueOf(field);}
!{String problem = frame.problemWith(name);}
!{boolean focused = frame.problem().isPresent() ? !problem.isEmpty() : first;}
@if(field.kind() == Field.Kind.HIDDEN)
  <input type="hidden" name="${name}" value="${value}">
@elseif(field.kind() == Field.Kind.ACCOUNT)
  <input hidden name="${name}" value="${value}" autocomplete="${field.kind().autocomplete()}">
@else
  <div class="field">
    @if(field.kind() == Field.Kind.TICK)
      <label class="tick"><input type="checkbox" name="${name}" checked="${!value.isEmpty()}" aria-describedby="${name}-notes"> ${field.label()}</label>
    @elseif(field.kind() == Field.Kind.CHOICE)
      <label for="${name}">${field.label()}</label>
      <select id="${name}" name="${name}" autofocus="${focused}" aria-invalid="${!problem.isEmpty()}" aria-describedby="${name}-notes">
        @for(var choice : field.choices())
          <option value="${choice.getKey().isEmpty() ? " " : choice.getKey()}" selected="${choice.getKey().equals(value.strip())}">${choice.getValue()}</option>
        @endfor
      </select>
    @else
      <label for="${name}">${field.label()}</label>
      <input id="${name}" name="${name}" value="${value}" type="${field.kind().isPassword() ? "password" : "text"}" dir="auto"
             inputmode="${field.kind() == Field.Kind.NUMBER ? "numeric" : null}" autocomplete="${field.kind().autocomplete()}"
             list="${field.choices().isEmpty() ? null : name + "-choices"}" required autofocus="${focused}"
             aria-invalid="${!problem.isEmpty()}" aria-describedby="${name}-notes">
      @if(!field.choices().isEmpty())
        <datalist id="${name}-choices">
          @for(var choice : field.choices())
            <option>${choice.getKey()}</option>
          @endfor
        </datalist>
      @endif
    @endif
    <div id="${name}-notes">
      @if(!problem.isEmpty())
        <strong class="fault" role="alert">${problem}</strong>
      @endif
      <small>${field.hint()}</small>
    </div>
  </div>
@endif

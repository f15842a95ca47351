-- For SQLite and PostgreSQL alike. Flyway holds every database to this file's checksum, so a change is a new file.
-- Times are milliseconds since 1970.

create table fleet (
    id      integer primary key check (id = 1),
    product text not null
);

create table operator (
    name      text primary key,
    password  text not null,
    joined_at bigint not null
);

create table token (
    id         text primary key,
    hash       text not null unique,
    kind       text not null,
    name       text not null,
    made_by    text not null,
    made_at    bigint not null,
    expires_at bigint not null
);

create table machine (
    id            text primary key,
    token_hash    text unique, -- null once it is removed
    name          text not null,
    name_key      text not null, -- in lower case, which SQLite can make only of ASCII
    platform      text not null,
    version       text not null,
    running       boolean not null,
    enrolled_with text not null,
    enrolled_at   bigint not null,
    seen_at       bigint not null
);
create index machine_by_name on machine (name_key, id);

create table rollout (
    id              integer primary key,
    version         text not null,
    first_wave      integer not null,
    largest_wave    integer not null,
    failure_percent integer not null,
    silence_percent integer not null,
    soak_seconds    integer not null,
    asked_by        text not null,
    asked_at        bigint not null,
    state           text not null,
    wave            integer not null default 0,
    check_at        bigint not null default 0,
    ticked_at       bigint not null,
    awake_since     bigint not null
);

create table rollout_event (
    rollout     integer not null references rollout,
    number      integer not null,
    happened_at bigint not null,
    line        text not null,
    primary key (rollout, number)
);

create table request (
    id         text primary key,
    machine    text not null references machine,
    rollout    integer references rollout,
    wave       integer not null default 0,
    version    text not null,
    asked_by   text not null,
    asked_at   bigint not null,
    state      text not null,
    changed_at bigint not null,
    excused    boolean not null default false, -- its rollout no longer waits or halts for it
    line       text,
    receipt    text,
    unique (rollout, machine)
);
create unique index one_open_request on request (machine) where state in ('SENT', 'TAKEN');
create index request_by_machine on request (machine, changed_at);

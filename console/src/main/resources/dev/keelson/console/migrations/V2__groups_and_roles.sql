-- The columns that end in _key hold Version.sortKey. KeysMigration, which is version 3, fills them for the older rows.

alter table fleet add column ticked_at   bigint not null default 0; -- when a console last said that it runs
alter table fleet add column awake_since bigint not null default 0; -- when the last outage of all consoles ended
alter table fleet add column public_url  text;

alter table operator add column role text not null default 'ADMIN';
alter table token add column role       text not null default 'ADMIN';
alter table token add column group_name text not null default 'default';

alter table machine add column version_key  text not null default '';
alter table machine add column group_name   text not null default 'default';
alter table machine add column pinned       boolean; -- null when the machine does not say
alter table machine add column channel      text;
alter table machine add column revoked_hash text; -- what token_hash was, so that the machine can be told of its removal
alter table machine add column removed_at   bigint;
alter table machine add column removed_by   text; -- null when the machine left by itself
create index machine_by_revoked_hash on machine (revoked_hash) where revoked_hash is not null;
create index machine_by_removal on machine (removed_at) where removed_at is not null;

alter table rollout drop column ticked_at;
alter table rollout drop column awake_since;
alter table rollout add column version_key text not null default '';
alter table rollout add column group_names text not null default ''; -- one to a line, or none for the whole fleet
alter table rollout add column channel     text; -- when following a channel began it
alter table rollout add column goes_back   boolean not null default false;
alter table rollout add column has_halted  boolean not null default false;
alter table rollout add column ended_well  boolean not null default false;
update rollout set has_halted = true where id in (select rollout from rollout_event where line like 'Halted%');
update rollout set ended_well = true
    where state = 'DONE' and not has_halted and id not in (
        select rollout from request where rollout is not null and state <> 'SUCCEEDED');

alter table request add column version_key text not null default '';
alter table request add column from_key    text not null default ''; -- the machine's version when it was asked
alter table request add column stage       integer not null default 0; -- the place of its group in its rollout
alter table request add column offered_at  bigint not null default 0; -- when it last went out in answer to a poll
alter table request add column taken       boolean not null default false; -- the machine has acknowledged it
alter table request add column no_build    boolean not null default false;
alter table request add column was_stopped boolean not null default false; -- on a withdrawn version, so asked even so
update request set offered_at = changed_at, taken = true where state in ('TAKEN', 'SUCCEEDED', 'FAILED');
-- These may have gone out, and nothing was kept that tells.
update request set offered_at = changed_at
    where state = 'CANCELLED' and line = 'The machine left the fleet.' and (wave > 0 or rollout is null);
-- Failures are excused by the operator who resumes, and a halted rollout has yet to be resumed.
update request set excused = false where rollout in (select id from rollout where state = 'HALTED');
-- A machine may turn out to be running a withdrawn request, when it has been sent another.
drop index one_open_request;
create index open_requests on request (machine) where state in ('SENT', 'TAKEN');
create index successes on request (rollout, changed_at) where state = 'SUCCEEDED';
create index failures on request (version, machine) where state = 'FAILED';

create table subscription (
    group_name      text primary key,
    channel         text not null,
    first_wave      integer not null,
    largest_wave    integer not null,
    failure_percent integer not null,
    silence_percent integer not null,
    soak_seconds    integer not null,
    set_by          text not null
);

create table audit (
    number      bigint primary key,
    happened_at bigint not null,
    actor       text not null,
    line        text not null,
    page        text not null
);

create table webhook (
    id      integer primary key check (id = 1),
    address text not null,
    secret  text not null
);

create table delivery (
    id       text primary key,
    number   bigint not null unique,
    made_at  bigint not null,
    line     text not null,
    body     text not null,
    state    text not null,
    attempts integer not null default 0,
    next_at  bigint not null,
    result   text not null default ''
);

create table submission (
    id       text primary key,
    made_at  bigint not null,
    location text not null
);

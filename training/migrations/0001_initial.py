import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import training.languages
import training.models.workshops
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='User',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('password', models.CharField(max_length=128, verbose_name='password')),
                ('last_login', models.DateTimeField(blank=True, null=True, verbose_name='last login')),
                ('username', models.CharField(max_length=150, unique=True, verbose_name='username')),
                ('name', models.CharField(max_length=80, verbose_name='name')),
                ('email', models.EmailField(blank=True, max_length=254, verbose_name='email')),
                ('role', models.CharField(choices=[('owner', 'Owner'), ('trainer', 'Trainer'), ('manager', 'Manager')], max_length=8, verbose_name='role')),
                ('is_active', models.BooleanField(default=True)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Activity',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('kind', models.CharField(choices=[('opening_check', 'Opening Check'), ('briefing', 'Briefing'), ('game', 'Game'), ('closing_check', 'Closing Check'), ('debrief', 'Debrief'), ('short_debrief', 'Short Debrief')], default='game', max_length=16)),
                ('game_key', models.CharField(blank=True, max_length=32)),
                ('settings', models.JSONField(blank=True, default=dict)),
                ('minutes', models.PositiveSmallIntegerField(default=0, help_text='Its share of the agenda. 0 is untimed')),
                ('slide', models.PositiveSmallIntegerField(default=0)),
                ('status', models.CharField(choices=[('planned', 'Planned'), ('seated', 'Seated'), ('running', 'Running'), ('done', 'Done')], default='planned', max_length=8)),
                ('started_at', models.DateTimeField(blank=True, null=True)),
                ('ended_at', models.DateTimeField(blank=True, null=True)),
            ],
            options={
                'ordering': ['position'],
            },
        ),
        migrations.CreateModel(
            name='FrozenContent',
            fields=[
                ('digest', models.CharField(max_length=64, primary_key=True, serialize=False)),
                ('game_key', models.CharField(max_length=32)),
                ('format_version', models.PositiveSmallIntegerField()),
                ('data', models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name='OwnDeck',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60, unique=True, verbose_name='name')),
                ('format_version', models.PositiveSmallIntegerField(default=1)),
                ('data', models.TextField()),
                ('changed_at', models.DateTimeField(auto_now=True)),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='Pulse',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('alive_at', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Site',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80, unique=True, verbose_name='name')),
                ('time_zone', models.CharField(default='UTC', max_length=64, verbose_name='time zone')),
                ('paper', models.CharField(choices=[('A4', 'A4'), ('Letter', 'US Letter')], default='A4', max_length=8, verbose_name='paper size')),
                ('refresher_months', models.PositiveSmallIntegerField(default=6, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(60)], verbose_name='months until a refresher')),
                ('team_only', models.BooleanField(default=False, verbose_name='team scores only')),
                ('names_expire_months', models.PositiveSmallIntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(120)], verbose_name='months until names expire')),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='DebriefMaterial',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('data', models.JSONField()),
                ('activity', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='material', to='training.activity')),
            ],
        ),
        migrations.CreateModel(
            name='AccountLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('purpose', models.CharField(choices=[('first_account', 'First Account'), ('invitation', 'Invitation'), ('reset', 'Reset')], max_length=16)),
                ('expires_at', models.DateTimeField()),
                ('name', models.CharField(blank=True, max_length=80, verbose_name='name')),
                ('role', models.CharField(blank=True, choices=[('owner', 'Owner'), ('trainer', 'Trainer'), ('manager', 'Manager')], max_length=8, verbose_name='role')),
                ('made_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='links_made', to=settings.AUTH_USER_MODEL)),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='reset_links', to=settings.AUTH_USER_MODEL)),
                ('sites', models.ManyToManyField(blank=True, related_name='+', to='training.site', verbose_name='sites')),
            ],
        ),
        migrations.AddField(
            model_name='user',
            name='sites',
            field=models.ManyToManyField(blank=True, related_name='managers', to='training.site', verbose_name='sites'),
        ),
        migrations.CreateModel(
            name='StaffMember',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80, verbose_name='name')),
                ('number', models.CharField(blank=True, max_length=32, verbose_name='staff number')),
                ('role', models.CharField(blank=True, max_length=60, verbose_name='role')),
                ('added_on', models.DateField(auto_now_add=True)),
                ('site', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='staff', to='training.site')),
            ],
            options={
                'ordering': ['name', 'id'],
            },
        ),
        migrations.CreateModel(
            name='Participant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=training.models.workshops.new_key, help_text="Names the phone's page", max_length=16, unique=True)),
                ('device', models.CharField(help_text="A digest of the phone's cookie", max_length=64)),
                ('name', models.CharField(max_length=20)),
                ('namesake', models.PositiveSmallIntegerField(default=1, help_text='2 for the second Sam')),
                ('handover_code', models.CharField(blank=True, db_index=True, help_text='Moves them to another phone', max_length=5)),
                ('handover_until', models.DateTimeField(blank=True, help_text='Empty once the code is used', null=True)),
                ('has_shared', models.BooleanField(default=False, help_text="Once a phone is shared, its choices are nobody's")),
                ('removed_at', models.DateTimeField(blank=True, null=True)),
                ('connected', models.BooleanField(default=False)),
                ('seen_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('joined_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('shares_with', models.ForeignKey(blank=True, help_text='Whose phone they use', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='partners', to='training.participant')),
                ('staff', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='attendances', to='training.staffmember')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Table',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('game_key', models.CharField(max_length=32)),
                ('format_version', models.PositiveSmallIntegerField()),
                ('state_json', models.TextField()),
                ('revision', models.PositiveIntegerField(default=0, help_text='Rises with every save. It numbers the log')),
                ('clock_zero', models.DateTimeField(help_text='When game time was 0. A pause moves it later')),
                ('paused_at', models.DateTimeField(blank=True, null=True)),
                ('interrupted_at', models.DateTimeField(blank=True, help_text='Its last pause for an outage', null=True)),
                ('waiting_since', models.DateTimeField(help_text='The last move or new prompt. A pause moves it later')),
                ('due_at', models.DateTimeField(blank=True, db_index=True, help_text="A clock's or a bot's next move", null=True)),
                ('finished_at', models.DateTimeField(blank=True, null=True)),
                ('activity', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tables', to='training.activity')),
                ('frozen_content', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='training.frozencontent')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('participant', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='seats', to='training.participant')),
                ('table', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='training.table')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='LoggedMove',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sequence', models.PositiveIntegerField()),
                ('move_id', models.CharField(max_length=40)),
                ('seat', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('source', models.CharField(choices=[('player', 'Player'), ('bot', 'Bot'), ('clock', 'Clock'), ('trainer', 'Trainer'), ('attendance', 'Attendance')], max_length=16)),
                ('format_version', models.PositiveSmallIntegerField()),
                ('move_json', models.TextField()),
                ('events_json', models.TextField()),
                ('game_time', models.FloatField()),
                ('made_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('participant', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='moves', to='training.participant')),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='log', to='training.table')),
            ],
            options={
                'ordering': ['sequence'],
            },
        ),
        migrations.CreateModel(
            name='Workshop',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.CharField(max_length=80, verbose_name='title')),
                ('date', models.DateField(verbose_name='date')),
                ('code', models.CharField(default=training.models.workshops.new_join_code, max_length=6, unique=True)),
                ('projector_key', models.CharField(default=training.models.workshops.new_key, max_length=16, unique=True)),
                ('address', models.CharField(blank=True, help_text="The laptop's address that the trainer picked", max_length=64)),
                ('spotlight', models.PositiveSmallIntegerField(blank=True, help_text="A table's number", null=True)),
                ('language', models.CharField(choices=training.languages.choices, default='en', help_text="The projector's", max_length=8)),
                ('on_paper', models.BooleanField(default=False, help_text='Only its attendance is recorded')),
                ('is_sample', models.BooleanField(default=False)),
                ('is_rehearsal', models.BooleanField(default=False, help_text='It never counts in any record')),
                ('is_locked', models.BooleanField(default=False, help_text='Nobody else may join')),
                ('message', models.CharField(blank=True, help_text='From the trainer, on every phone', max_length=140)),
                ('room_checked_at', models.DateTimeField(blank=True, help_text="When the trainer's phone got through", null=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('ended_at', models.DateTimeField(blank=True, null=True)),
                ('deck', models.ForeignKey(blank=True, help_text='Empty for the built-in deck', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='workshops', to='training.owndeck')),
                ('site', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='workshops', to='training.site', verbose_name='site')),
                ('trainer', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='workshops', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-date', '-id'],
            },
        ),
        migrations.CreateModel(
            name='TeamAction',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.CharField(max_length=200)),
                ('owner', models.CharField(max_length=80)),
                ('due', models.DateField()),
                ('done_at', models.DateTimeField(blank=True, null=True)),
                ('workshop', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='team_action', to='training.workshop')),
            ],
        ),
        migrations.CreateModel(
            name='SafetyTopic',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('topic', models.CharField(max_length=16)),
                ('times', models.PositiveIntegerField()),
                ('action', models.JSONField(help_text="The deck's action for the customer that drew the most")),
                ('done_at', models.DateTimeField(blank=True, null=True)),
                ('workshop', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='safety_topics', to='training.workshop')),
            ],
        ),
        migrations.CreateModel(
            name='Report',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('period_start', models.DateField(blank=True, null=True)),
                ('period_end', models.DateField(blank=True, null=True)),
                ('kind', models.CharField(choices=[('debrief', 'Debrief'), ('coaching_sheets', 'Coaching Sheets'), ('run_sheet', 'Run Sheet'), ('poster', 'Poster'), ('kit', 'Kit'), ('certificate', 'Certificate'), ('site_report', 'Site Report')], max_length=16)),
                ('origin', models.CharField(blank=True, help_text='Where phones reach the app', max_length=300)),
                ('status', models.CharField(choices=[('queued', 'Queued'), ('working', 'Working'), ('done', 'Done'), ('failed', 'Failed')], db_index=True, default='queued', max_length=8)),
                ('progress', models.PositiveSmallIntegerField(default=0, help_text='Out of 100')),
                ('attempts', models.PositiveSmallIntegerField(default=1, help_text='How often it has been queued')),
                ('problem', models.CharField(blank=True, choices=[('no_worker', 'The report worker is not answering. Restart Tableside, then retry.'), ('no_pango', 'PDFs need Pango: install it (Debian or Ubuntu: apt install libpangoft2-1.0-0; macOS: brew install pango; Windows: from MSYS2), then restart Tableside.'), ('error', 'Something went wrong. The details are in the window where Tableside runs.')], max_length=12)),
                ('file', models.FileField(blank=True, upload_to='')),
                ('is_partial', models.BooleanField(default=False, help_text='Results from before the workshop ended')),
                ('missing_characters', models.TextField(blank=True, help_text='Those that no installed font could draw')),
                ('changed_at', models.DateTimeField(default=django.utils.timezone.now, help_text='The last sign of life')),
                ('site', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reports', to='training.site')),
                ('staff', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='reports', to='training.staffmember')),
                ('workshop', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='reports', to='training.workshop')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.AddField(
            model_name='participant',
            name='workshop',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='participants', to='training.workshop'),
        ),
        migrations.CreateModel(
            name='Intervention',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('pause', 'Pause'), ('resume', 'Resume'), ('add_time', 'Add Time'), ('play_for', 'Play For'), ('deputise', 'Deputise'), ('settle', 'Settle'), ('seat_to_bot', 'Seat To Bot'), ('move', 'Move'), ('take_seat', 'Take Seat'), ('offer_handover', 'Offer Handover'), ('hand_over', 'Hand Over'), ('pair', 'Pair'), ('rename', 'Rename'), ('remove', 'Remove'), ('lock', 'Lock'), ('unlock', 'Unlock'), ('message', 'Message'), ('clear_message', 'Clear Message')], max_length=16)),
                ('made_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('table_number', models.PositiveSmallIntegerField(blank=True, help_text='Empty for every table', null=True)),
                ('concern', models.CharField(blank=True, help_text='The id of the concern that it settled', max_length=40)),
                ('activity', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='training.activity')),
                ('by', models.ForeignKey(blank=True, help_text='Empty if done on a phone', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('other', models.ForeignKey(blank=True, help_text='Whom they took over from, or share a phone with', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='training.participant')),
                ('person', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='training.participant')),
                ('workshop', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='interventions', to='training.workshop')),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='DebriefNotice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sent_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('workshop', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='debrief_notice', to='training.workshop')),
            ],
        ),
        migrations.CreateModel(
            name='CheckPaper',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('forms', models.JSONField(help_text='For A and for B, a list of [customer, responses]')),
                ('spares', models.JSONField(help_text='The same for every other customer, least seen first')),
                ('frozen_content', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='training.frozencontent')),
                ('workshop', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='check_paper', to='training.workshop')),
            ],
        ),
        migrations.AddField(
            model_name='activity',
            name='workshop',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='activities', to='training.workshop'),
        ),
        migrations.CreateModel(
            name='WorkshopTally',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('credit', models.FloatField()),
                ('choices', models.PositiveIntegerField()),
                ('blind_credit', models.FloatField()),
                ('people', models.PositiveSmallIntegerField(help_text='Those who made a real choice')),
                ('kept_hands', models.BooleanField(default=False)),
                ('pairs', models.JSONField(default=list, help_text='[[best, asked] before, the same after] for each person')),
                ('workshop', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='tally', to='training.workshop')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='SkillTally',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('credit', models.FloatField()),
                ('choices', models.PositiveIntegerField()),
                ('blind_credit', models.FloatField()),
                ('skill', models.CharField(max_length=16)),
                ('customers', models.JSONField(help_text='The key of each customer met')),
                ('participant', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='skill_tallies', to='training.participant')),
                ('tally', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='skills', to='training.workshoptally')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='ShippingTally',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('level', models.PositiveSmallIntegerField()),
                ('stocked', models.PositiveIntegerField()),
                ('attempts', models.PositiveIntegerField()),
                ('orders', models.PositiveIntegerField()),
                ('tally', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='shipping', to='training.workshoptally')),
            ],
        ),
        migrations.CreateModel(
            name='CustomerTally',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('credit', models.FloatField()),
                ('choices', models.PositiveIntegerField()),
                ('blind_credit', models.FloatField()),
                ('key', models.TextField(help_text="The deck's name and the customer's id")),
                ('skill', models.CharField(max_length=16)),
                ('topic', models.CharField(max_length=16)),
                ('people', models.PositiveSmallIntegerField()),
                ('misses', models.PositiveIntegerField()),
                ('unsafe', models.PositiveIntegerField()),
                ('lesson', models.JSONField(blank=True, help_text='The card and a better response, if it went wrong', null=True)),
                ('tally', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='customers', to='training.workshoptally')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='DebriefAnswer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('question', models.CharField(max_length=24)),
                ('value', models.JSONField()),
                ('activity', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='answers', to='training.activity')),
                ('participant', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='debrief_answers', to='training.participant')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('activity', 'participant', 'question'), name='one_answer_each')],
            },
        ),
        migrations.CreateModel(
            name='CheckItem',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('form', models.CharField(blank=True, help_text='A or B. Blank for an extra item', max_length=1)),
                ('customer', models.CharField(max_length=32)),
                ('options', models.JSONField(help_text='The ids of three responses')),
                ('card', models.CharField(blank=True, help_text='The one chosen. Blank until answered', max_length=32)),
                ('activity', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='check_items', to='training.activity')),
                ('frozen_content', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='training.frozencontent')),
                ('participant', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='check_items', to='training.participant')),
            ],
            options={
                'ordering': ['position'],
                'constraints': [models.UniqueConstraint(fields=('activity', 'participant', 'position'), name='one_item_per_position')],
            },
        ),
        migrations.AddConstraint(
            model_name='staffmember',
            constraint=models.UniqueConstraint(condition=models.Q(('number', ''), _negated=True), fields=('site', 'number'), name='one_person_per_number'),
        ),
        migrations.AddConstraint(
            model_name='table',
            constraint=models.UniqueConstraint(fields=('activity', 'number'), name='one_table_per_number'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(fields=('table', 'number'), name='one_seat_per_number'),
        ),
        migrations.AddConstraint(
            model_name='loggedmove',
            constraint=models.UniqueConstraint(fields=('table', 'sequence'), name='one_move_per_sequence'),
        ),
        migrations.AddConstraint(
            model_name='loggedmove',
            constraint=models.UniqueConstraint(fields=('table', 'move_id'), name='a_move_counts_once'),
        ),
        migrations.AddConstraint(
            model_name='safetytopic',
            constraint=models.UniqueConstraint(fields=('workshop', 'topic'), name='one_row_per_safety_topic'),
        ),
        migrations.AddIndex(
            model_name='participant',
            index=models.Index(condition=models.Q(('connected', True)), fields=['seen_at'], name='connected_phones'),
        ),
    ]
